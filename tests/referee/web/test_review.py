import pytest
from playwright.sync_api import expect

from referee.games import match_of
from referee.geier.match import GeierMatch
from referee.journal import Journal
from referee.match import Footage
from referee.review.shelf import find_game
from referee.web.app import make_app
from referee.web.review import Review
from rules.geier.events import Reveal
from tests.referee.playing import Playing
from tests.vision.forms import SAMPLE, Form

NAME = "<img src=x onerror=boom()>"


@pytest.fixture
def review(visit, served):
    reviews = []

    def open_page(*matches, **how):
        reviews.append(Review(matches))
        return visit(served(make_app(reviews[-1].router())), **how)

    yield open_page
    for one in reviews:
        one.close()


def scripted(**setup):
    play = Playing(["red", "green", "blue"], Journal.create("icecool", "Sunday"), **setup)
    play.set_up("red")
    play.flick("green", 0, 1)
    play.flick("blue", 0, 1, sure=False)
    return play


def test_a_filmed_call_is_examined_and_overruled_and_the_score_follows(tableref, review):
    assert tableref("replay", SAMPLE, "--to", 25, "--players", "yellow,blue,red,green").status == 0
    page = review(find_game("1"))
    at_the_end, so_far = (
        page.locator("#result [data-player=blue] .cards"),
        page.locator("#standing [data-player=blue] b"),
    )
    expect(at_the_end).to_have_text("1")
    expect(so_far).to_have_text("0")

    page.locator(".round .call", has_text="takes a fish").get_by_role("button").click()
    expect(page.locator("#evidence .margin")).to_contain_text("mm")
    for part in ".whole .trail", ".close .doorway", ".close .outline":
        expect(page.locator(f"#evidence {part}").first).to_be_attached()
    expect(page.locator("canvas")).to_have_attribute("width", "1280")
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")
    page.locator("#timeline input").fill("24")
    expect(page.locator("#now")).to_have_text("0:24.00")
    expect(so_far).to_have_text("1")
    expect(page.locator(".stage .trail").first).to_be_attached()
    for key, shown in ("ArrowLeft", "0:23.97"), ("ArrowRight", "0:24.00"), ("ArrowRight", "0:24.03"):
        page.keyboard.press(key)
        expect(page.locator("#now")).to_have_text(shown)

    page.click("#evidence .overrule")
    expect(at_the_end).to_have_text("0")
    expect(so_far).to_have_text("0")
    assert find_game("1").cards["blue"] == 0
    page.click("#undo")
    expect(at_the_end).to_have_text("1")


def test_unsure_calls_come_first_and_card_values_and_names_are_kept(review):
    play = scripted(names={"green": NAME})
    page = review(play.match, phone=True)
    expect(page.locator("#notices")).to_contain_text("not recorded")
    expect(page.locator("#calls .call").first).to_contain_text("unsure")
    page.locator(".unsure .told").first.click()
    page.click("#evidence .confirm")
    expect(page.locator(".unsure .call")).to_have_count(1)

    page.click("#result [data-player=green]")
    for button in "3", "Save":
        page.locator("dialog").get_by_role("button", name=button, exact=True).click()
    expect(page.locator("#result .worth").filter(has_text="3")).to_be_visible()
    assert match_of(Journal.open(play.match.journal.path)).game.scores["green"] == 3
    expect(page.locator("#statistics bdi").first).to_have_text(NAME)
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize("file", ["mjpeg.avi", "mjpeg.mov"])
def test_it_plays_what_the_browser_cannot(review, tmp_path, file):
    match = scripted().match
    video = Form(file, "mjpeg", "yuvj420p", stored=(320, 180), matrix=5, full_range=True).write(tmp_path)
    match.add(Footage(path=str(video)))
    page = review(match)
    page.click("#play")
    expect(page.locator("#now")).to_contain_text("0:01")
    expect(page.locator("canvas")).to_be_visible()
    expect(page.locator("canvas")).to_have_attribute("width", "320")


def test_a_card_of_a_geier_game_is_corrected(review):
    match = GeierMatch(Journal("geier"))
    match.see([Reveal(5, {"red": 9, "blue": 4}, (), 3.0)])
    page = review(match)
    expect(page.locator(".sheet tfoot td")).to_have_text(["5", "0"])
    page.locator(".sheet .face", has_text="4").click()
    page.locator("dialog .face", has_text="12").click()
    expect(page.locator(".sheet tfoot td")).to_have_text(["0", "5"])
    blue = page.locator(".sheet .face.taker").evaluate("card => getComputedStyle(card).backgroundColor")
    expect(page.locator("#timeline .tick.scored")).to_have_css("background-color", blue)


def test_a_game_of_an_hour_is_all_there_beside_another(review):
    play = Playing(["red", "green", "blue"])
    play.set_up("red")
    for _ in range(110):
        play.flicks("green", "blue", "red")
    assert play.t > 3600
    play.match.add(Footage(path="gone.mp4"))
    page = review(scripted().match, play.match)
    page.select_option("#title select", "1")
    expect(page.locator("#timeline .tick")).to_have_count(330)
    expect(page.locator("#notices")).to_contain_text("gone.mp4")
    page.locator(".round .told").last.click()
    expect(page.locator("#now")).to_contain_text("61:")
