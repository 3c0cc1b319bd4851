"""Hol's der Geier in Chromium."""

import pytest
from playwright.sync_api import expect

from referee.geier.match import GeierMatch
from referee.journal import Journal
from referee.live.session import Session, unfinished
from rules.errors import RuleError
from rules.geier.events import BIDS, PRIZES, Reveal
from tests.referee.web.test_live import join, press


def new_session():
    return Session(GeierMatch(Journal.create("geier")), unfinished("geier"))


def key(page, whose, value):
    label = f"{value:+}".replace("-", "−") if whose == "prize" else str(value)
    page.locator(f".keypad [data-whose={whose}]:text-is('{label}')").last.click()


def tap_round(page, prize, red, blue):
    for whose, value in ("prize", prize), ("red", red), ("blue", blue):
        key(page, whose, value)


def test_a_whole_game_by_taps_with_a_refusal_a_correction_and_a_restart(screen):
    rounds = list(zip(PRIZES, BIDS, BIDS[::-1], strict=True))
    page = screen(new_session())
    press(page, "Choose the players")
    page.click("[data-seat=red]")
    page.click("[data-seat=blue]")
    page.get_by_label("Blue: Name").fill("<b>Jo")
    press(page, "Save")

    tap_round(page, -5, 3, 15)
    expect(page.locator(".ruling")).to_have_text("Red's 3 is lowest and takes −5")
    tap_round(page, *rounds[1])
    key(page, "prize", -3)
    key(page, "red", 3)
    expect(page.locator(".toast")).to_have_text("Red has already played 3, in round 1")
    press(page, "Correct a round")
    page.click("dialog button:text-is('1')")
    expect(page.locator("dialog .face")).to_have_text(["?"] * 3)
    page.click("dialog [data-whose=red]")
    page.click("dialog .keypad :text-is('1')")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".score, .sheet")).to_have_count(0)

    page.close()
    page = screen(new_session())
    press(page, "Resume it")
    key(page, "red", 3)
    key(page, "blue", 13)
    for cards in rounds[3:]:
        tap_round(page, *cards)
    expect(page.locator("h1")).to_have_text("Red wins with 37 points")
    expect(page.locator(".standings [data-player=blue]")).to_contain_text("<b>Jo3")
    expect(page.locator(".sheet tbody tr")).to_have_count(15)


def test_the_cameras_doubt_is_asked_and_a_phone_answers_and_sees_its_own_prizes(screen, visit):
    session = new_session()
    session.match.see([Reveal(7, {"red": 6, "blue": 7}, doubts=("red",))])
    page = screen(session)
    phone = join(page, visit, "빨강", locale="ko")
    expect(page.locator(".question h2")).to_have_text("Is Red's bid 6?")
    press(page, "No, it is")
    page.click("dialog .keypad :text-is('9')")
    expect(page.locator(".question")).to_have_count(0)
    expect(phone.locator(".ruling")).to_have_text("빨강이 9 카드로 +7점을 가져갑니다")
    expect(phone.locator("#won")).to_have_text("+7")

    with session.lock:
        session.announce(lines=session.match.see([Reveal(2, {"red": 1, "blue": 6}, doubts=("blue",))]))
    with pytest.raises(RuleError, match="Only the table screen"):
        session.act_from_phone(session.guests.seats["red"], {"type": "enter", "round": 2, "whose": "red", "value": 15})
    press(phone, "아니요")
    phone.click("dialog .keypad :text-is('9')")
    expect(page.locator(".ruling")).to_have_text("Blue's 9 takes +2")
    expect(phone.locator(".question")).to_have_count(0)
