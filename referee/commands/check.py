"""`tableref check`: is this camera or video good enough?"""

import json
from dataclasses import asdict

from referee.commands.options import JsonOption, Language, LanguageOption, SourceArgument


def check(
    source: SourceArgument = None,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """Say whether a camera or a video is good enough to referee with, and what to change."""
    from calibration.advice import advise, measure
    from referee.setting_up import count_frames, look_at
    from vision.sources import Clip, open_source

    opened = open_source(source)
    look = look_at(opened)
    frames, fps = count_frames(opened)
    seen = measure(look.picture, look.table, fps)
    advice = [getattr(each, language) for each in advise(seen)] + (opened.warnings if isinstance(opened, Clip) else [])
    if as_json:
        figures = {name: round(value, 2) if isinstance(value, float) else value for name, value in asdict(seen).items()}
        print(json.dumps(figures | {"frames": frames, "advice": advice}))
        return
    rows = {
        "Picture": f"{seen.size[0]} × {seen.size[1]} pixels",
        "Frame rate": fps and f"{fps:.1f} a second, over {frames} frames",
        "Brightness": f"{seen.brightness:.0%}",
        "Blur": f"{seen.blur_px:.1f} pixels",
        "Glare": f"{seen.glare:.0%}",
        "Pawn": look.table and f"{seen.pawn_px:.0f} pixels wide",
        "Tilt": look.table and f"{seen.tilt_deg:.0f}°",
        "Cut off": look.table and f"{seen.cut_off:.1%} of the board",
    }
    print(opened.name, *(f"  {name:12}{value}" for name, value in rows.items() if value), "", sep="\n")
    print(*advice or ["Good enough to referee with."], sep="\n")
