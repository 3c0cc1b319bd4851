"""The first look at a source: its pictures, its table and the rate at which its frames arrive."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

from calibration.camera import Picture
from calibration.detect import recognise
from calibration.errors import NoBoardError
from calibration.marks import Marks, from_marks
from calibration.memory import recall
from calibration.plan import Plan
from calibration.standard import matches
from calibration.survey import NO_BOARD
from calibration.table import Table
from calibration.view import still
from calibration.wording import Text
from referee.folders import data_folder
from vision.frame import Frame
from vision.sources import Photo, Source

GLANCE_FRAMES = 5
GLANCE_STEP_S = 0.09
WARM_UP_S = 0.7  # a camera is still finding its exposure
CAMERA_PATIENCE_S = 5.0
VIDEO_PATIENCE_S = 120.0
LOOKS_AT_A_NEW_LAYOUT = 4
TIMING_S = 3.0


@dataclass(frozen=True)
class Look:
    picture: Picture
    table: Table | None
    trouble: Text = NO_BOARD  # why there is no table, if there is none


def look_at(source: Source, marks: Marks | None = None, known: Table | None = None) -> Look:
    """The earliest view that shows the whole table, or else the last one tried. Marks are those of the first frames."""
    looks: list[Look] = []
    failed = None
    with closing(iter(source)) as frames:
        glances = _glances(frames, *(WARM_UP_S, CAMERA_PATIENCE_S) if source.live else (0, VIDEO_PATIENCE_S))
        for picture in [source.picture] if isinstance(source, Photo) else glances:  # a frame has coarser colour
            if marks:
                return Look(picture, from_marks(marks, picture))
            try:
                table = recognise(known, [picture])
            except NoBoardError as error:
                failed = Look(picture, None, error.text)
                continue
            looks.append(Look(picture, table))
            # Any other layout may be a school that is still being built.
            if matches(Plan.of(table)) or len(looks) == LOOKS_AT_A_NEW_LAYOUT:
                break
    if look := max(looks, key=lambda look: len(look.table.rooms) if look.table else 0, default=failed):
        return look
    raise NoBoardError(*NO_BOARD)


def remembered(source: Source) -> Table | None:
    """The table that this camera last saw. Files are not remembered."""
    return recall(data_folder(), source.name) if source.live else None


def _glances(frames: Iterable[Frame], from_s: float, until_s: float) -> Iterator[Picture]:
    """The median of a few frames, now and again: ever more seldom, so that a video with no board is soon refused."""
    due_s, pictures = from_s, []
    for frame in frames:
        if frame.t >= due_s:
            pictures.append(frame.bgr())
            due_s = frame.t + GLANCE_STEP_S
        if len(pictures) == GLANCE_FRAMES:
            yield still(pictures)
            due_s, pictures = 1.2 * due_s, []
            if due_s > until_s:
                return
    if pictures:
        yield still(pictures)


def count_frames(source: Source) -> tuple[int, float | None]:
    """How many frames a file has or a camera gives in a few seconds, and how many that is a second."""
    count, first_s, last_s = 0, 0.0, 0.0
    with closing(iter(source)) as frames:
        for frame in frames:
            if not source.live or frame.t >= WARM_UP_S:
                count, first_s, last_s = count + 1, first_s if count else frame.t, frame.t
            if source.live and frame.t > WARM_UP_S + TIMING_S:
                break
    return count, (count - 1) / (last_s - first_s) if last_s > first_s else None
