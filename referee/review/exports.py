"""The files that a game can be written to: each is written whole or not at all, and never over someone's video."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from calibration.drafts import draft_beside, written_whole
from calibration.wording import cause_of
from referee.errors import RefereeError
from referee.match import Match
from vision.errors import SourceError
from vision.video import Video, begins_as_mp4

ANNOTATED = "Annotated by tableref"  # the comment by which our own videos are known
ENDINGS = {"report": ".html", "video": ".annotated.mp4", "csv": ".csv"}


@dataclass(frozen=True)
class Exports:
    report: Path | None = None
    video: Path | None = None
    csv: Path | None = None
    highlights: bool = False

    def __post_init__(self) -> None:
        if self.highlights and not self.video:
            raise RefereeError(
                "--highlights shortens the video that --video writes. Add --video FILE.mp4.",
                "--highlights는 --video로 만드는 영상을 줄여 줍니다. --video FILE.mp4를 함께 주세요.",
            )

    @property
    def paths(self) -> dict[str, Path]:
        return {kind: path for kind in ENDINGS if (path := getattr(self, kind))}

    def named(self, stem: str, *, in_folders: bool = False) -> Self:
        """With a file name put into each path that is a folder, or into all."""
        folders = {kind: path for kind, path in self.paths.items() if in_folders or path.is_dir()}
        for kind, path in folders.items():
            if not path.is_dir() and (path.exists() or path.suffix.lower() in (".html", ".mp4", ".csv")):
                raise RefereeError(
                    f"With several videos, --{kind} takes a folder, and {path} is a file's name.",
                    f"영상이 여럿이면 --{kind}에 폴더를 주세요. {path}: 파일 이름입니다.",
                )
        report, video, csv = (
            folders[kind] / (stem + ending) if kind in folders else self.paths.get(kind)
            for kind, ending in ENDINGS.items()
        )
        return replace(self, report=report, video=video, csv=csv)

    def check(self, inputs: Collection[Path]) -> None:
        """Refuses now, and not after the analysis, a path that cannot or must not be written."""
        if len({path.resolve() for path in self.paths.values()}) < len(self.paths):
            raise RefereeError(
                "Two exports have the same name. Give each its own.",
                "내보낼 파일 둘의 이름이 같습니다. 서로 다른 이름을 주세요.",
            )
        for kind, path in self.paths.items():
            if path.exists():
                if any(source.exists() and path.samefile(source) for source in inputs):
                    raise RefereeError(
                        f"--{kind} would overwrite the input {path}. Choose another name.",
                        f"--{kind} 옵션이 원본({path})을 덮어쓰게 됩니다. 다른 이름을 고르세요.",
                    )
                if not _replaceable(path, kind):
                    raise RefereeError(
                        f"--{kind} would overwrite {path}, which is no export. Choose another name.",
                        f"--{kind} 옵션이 다른 파일({path})을 덮어쓰게 됩니다. 다른 이름을 고르세요.",
                    )
            with _writing(path), draft_beside(path) as draft:
                draft.touch()

    def write(self, match: Match, language: str, *, quiet: bool = False) -> None:
        if self.csv:
            from referee.review.spreadsheet import spreadsheet

            with _writing(self.csv), written_whole(self.csv) as draft:
                draft.write_bytes(spreadsheet(match, language).encode())
        if self.report:
            from referee.review.report import report

            with _writing(self.report), written_whole(self.report) as draft:
                draft.write_bytes(report(match, language).encode())
        if self.video:
            from referee.review.annotate import write_video

            with _writing(self.video), written_whole(self.video) as draft:
                write_video(match, language, draft, comment=ANNOTATED, highlights=self.highlights, quiet=quiet)


def _replaceable(path: Path, kind: str) -> bool:
    """`--csv *.mp4` and `--video *.mp4` are easy slips, and must not cost a recording."""
    if not path.is_file() or (path.stat().st_size and path.suffix.lower() != Path(kind + ENDINGS[kind]).suffix):
        return False
    try:
        return kind != "video" or Video(path).comment == ANNOTATED
    except SourceError:
        return not begins_as_mp4(path)  # a recording that was cut off may still be mended


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        en, ko = cause_of(error)
        raise RefereeError(
            f"Cannot write {path}: {en}. Choose another place.", f"{path}에 쓸 수 없습니다: {ko}. 다른 곳을 고르세요."
        ) from error
