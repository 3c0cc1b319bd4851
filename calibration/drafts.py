"""Writing a file whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """The name of a passing file in the same folder, which is made if need be."""
    draft = path.resolve().with_name(f".{secrets.token_hex(8)}.tmp")
    draft.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if the block ends well."""
    with draft_beside(path) as draft:
        yield draft
        draft.replace(path.resolve())
