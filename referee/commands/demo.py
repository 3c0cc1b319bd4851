"""`tableref demo`: referee the sample that comes with the program."""

from pathlib import Path

from referee.commands.options import Language, LanguageOption
from rules.wording import Phrase

SAMPLE = Path(__file__).parents[2] / "sample_videos" / "round.mp4"
PATIENCE_S = 15


class Told(Phrase):
    SAMPLE = (
        "One round of ICECOOL for four players. The video is rendered, not filmed.\n",
        "네 명이 하는 ICECOOL 한 라운드입니다. 실제로 찍은 것이 아니라 컴퓨터로 만든 영상입니다.\n",
    )


def demo(language: LanguageOption = Language.EN) -> None:
    """See the referee at work on a sample video."""
    from referee import terminal
    from referee.icecool.match import IcecoolMatch
    from referee.icecool.replay import referee_frames
    from referee.journal import Journal
    from referee.live.play import Terminal, run_until_stopped, serving
    from referee.live.session import Session
    from referee.web.server import has_browser, show
    from vision.sources import Clip

    terminal.tell(Told.SAMPLE(), language)
    match, sample = IcecoolMatch(Journal("icecool", SAMPLE.name)), Clip(SAMPLE)
    if not has_browser():
        referee_frames(terminal.with_progress(sample, sample.name, 0.0, sample.duration_s), match, None)
        terminal.print_match(match, language)
        return
    session = Session(match)
    with serving(session, sample) as (eye, server):
        session.listeners.append(Terminal(eye, language))
        show(server.url, language)
        for _ in range(PATIENCE_S * 10):  # so that the first flick is not over before the browser is up
            if eye.stopped or session.watched.wait(0.1):
                break
        run_until_stopped(eye)
