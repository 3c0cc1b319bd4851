"""`tableref check`: is this camera or video good enough?"""

import json
from dataclasses import asdict

from referee.commands.options import JsonOption, Language, LanguageOption, SourceArgument
from rules.wording import Phrase


class Row(Phrase):
    PICTURE = "Picture     {width} × {height} pixels", "화면      {width} × {height}픽셀"
    RATE = "Frame rate  {fps:.1f} a second, over {frames} frames", "프레임    초당 {fps:.1f}장({frames}장 기준)"
    BRIGHTNESS = "Brightness  {share:.0%}", "밝기      {share:.0%}"
    BLUR = "Blur        {px:.1f} pixels", "흐림      {px:.1f}픽셀"
    GLARE = "Glare       {share:.0%}", "빛 반사   {share:.0%}"
    PAWN = "Pawn        {px:.0f} pixels wide", "펭귄 너비 {px:.0f}픽셀"
    TILT = "Tilt        {deg:.0f}°", "기울기    {deg:.0f}°"
    CUT_OFF = "Cut off     {share:.1%} of the board", "잘림      보드의 {share:.1%}"
    GOOD = "Good enough to referee with.", "판정하기에 충분합니다."


def check(
    source: SourceArgument = None,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """Say if a camera or video is good enough, and what to change."""
    from calibration.advice import advise
    from calibration.quality import measure
    from referee.setting_up import count_frames, look_at
    from vision.sources import Clip, open_source

    opened = open_source(source)
    look = look_at(opened)
    frames, fps = count_frames(opened)
    seen = measure(look.picture, look.table, fps)
    damage = opened.warnings if isinstance(opened, Clip) else []
    advice = [each.say(language) for each in (*advise(seen).values(), *damage)]
    if as_json:
        figures = {name: round(value, 2) if isinstance(value, float) else value for name, value in asdict(seen).items()}
        print(json.dumps(figures | {"frames": frames, "advice": advice}))
        return
    rows = [
        Row.PICTURE(width=seen.size[0], height=seen.size[1]),
        *([Row.RATE(fps=fps, frames=frames)] if fps else []),
        Row.BRIGHTNESS(share=seen.brightness),
        Row.BLUR(px=seen.blur_px),
        Row.GLARE(share=seen.glare),
    ]
    if look.table:
        rows += Row.PAWN(px=seen.pawn_px), Row.TILT(deg=seen.tilt_deg), Row.CUT_OFF(share=seen.cut_off)
    print(opened.name, *(f"  {row.say(language)}" for row in rows), "", sep="\n")
    print(*advice or [Row.GOOD().say(language)], sep="\n")
