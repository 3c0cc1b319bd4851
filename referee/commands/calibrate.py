"""`tableref calibrate`: measure the table."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from referee.commands.options import JsonOption, Language, LanguageOption, SourceArgument
from rules.wording import Phrase, Sentence

if TYPE_CHECKING:
    from calibration.camera import XY
    from calibration.table import Table


class Row(Phrase):
    FOUND = "Found {rooms} rooms, {share:.0%} sure. Doors:", "방 {rooms}개를 찾았습니다(확실도 {share:.0%}). 문:"
    DOOR = "  {first} – {second}", "  {first} – {second}"
    FISH_DOOR = "  {first} – {second}, with fish", "  {first} – {second}, 물고기 문"
    PAWNS = "Pawns in sight: {who}.", "보이는 펭귄: {who}."
    NO_PAWNS = "No pawn is in sight.", "보이는 펭귄이 없습니다."
    REMEMBERED = "Remembered for {camera}.", "{camera}의 테이블로 기억합니다."
    SAVED = "Saved {path}.", "{path}에 저장했습니다."


def calibrate(
    source: SourceArgument = None,
    marks: Annotated[
        Path | None, Option("--marks", metavar="MARKS.json", help="Build the table from clicked corners instead.")
    ] = None,
    out: Annotated[Path | None, Option("--out", metavar="TABLE.json", help="Save the table, for `--table`.")] = None,
    preview: Annotated[
        Path | None, Option("--preview", metavar="FILE.png", help="Save the picture with what was found drawn on it.")
    ] = None,
    afresh: Annotated[bool, Option("--afresh", help="Ignore the table that is remembered for this camera.")] = False,
    page: Annotated[bool, Option("--page", help="Open the page even with --out or --preview.")] = False,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """Find the ICECOOL boxes, doors and pawns. A camera's table is remembered for the next game.

    A page opens on which to check and correct them, unless --out, --preview or --json is given.
    """
    from calibration import preview as drawing
    from calibration.advice import advise
    from calibration.errors import NoBoardError
    from calibration.memory import remember, table_path
    from calibration.pawns import find_pawns
    from calibration.quality import measure
    from calibration.store import check_replaceable, load_marks, save_table
    from referee.folders import data_folder
    from referee.previews import check_preview, save_preview
    from referee.setting_up import look_at, remembered
    from vision.sources import open_source

    if out:
        check_replaceable(out)
    if preview:
        check_preview(preview, source, out)
    clicks = load_marks(marks) if marks else None
    opened = open_source(source)
    look = look_at(opened, clicks, None if afresh else remembered(opened))
    with_page = not as_json and (page or not (out or preview))
    if with_page and not (out or opened.live):  # the user's corrections need a home
        out = table_path(data_folder(), f"{opened.name} {Path(source or '').resolve()}")

    def keep(table: "Table") -> Path | None:
        if out:
            save_table(table, out)
        if opened.live:
            remember(data_folder(), opened.name, table)
        return out

    if with_page:
        from referee.web.calibrate import edit

        look = edit(opened, look, keep, language)
    elif look.table:
        keep(look.table)
    if (table := look.table) is None:
        raise NoBoardError(*look.trouble)
    pawns = find_pawns(table, look.picture)
    advice = [each.say(language) for each in advise(measure(look.picture, table, None)).values()]
    if preview:
        save_preview(preview, drawing.preview(table, look.picture, pawns))
    if as_json:
        print(json.dumps(_contract(table, pawns) | {"advice": advice}))
        return
    print(*(row.say(language) for row in _summary(table, pawns)), *advice, sep="\n")
    if opened.live:
        print(Row.REMEMBERED(camera=opened.name).say(language))
    for path in filter(None, (out, preview)):
        print(Row.SAVED(path=path).say(language))


def _contract(table: "Table", pawns: dict[str, "XY"]) -> dict[str, object]:
    from calibration.pawns import BASE_RADIUS_MM

    to_px = table.camera.to_px
    return {
        "doors": [{"px": to_px(door.middle_mm).round(1).tolist(), "fish": door.fish} for door in table.doors],
        "pawns": [{"colour": name, "px": to_px(at, BASE_RADIUS_MM).round(1).tolist()} for name, at in pawns.items()],
        "confidence": table.confidence,
    }


def _summary(table: "Table", pawns: dict[str, "XY"]) -> list[Sentence]:
    from referee.icecool.doors import room_name

    rows = [Row.FOUND(rooms=len(table.rooms), share=table.confidence)]
    for door in table.doors:
        first, second = (room_name(table, number) for number in door.rooms)
        rows.append((Row.FISH_DOOR if door.fish else Row.DOOR)(first=first, second=second))
    return [*rows, Row.PAWNS(who=sorted(pawns)) if pawns else Row.NO_PAWNS()]
