"""`tableref cards`: read the cards in a photo."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.commands.options import JsonOption
from referee.errors import RefereeError

PREVIEW_SUFFIXES = (".png", ".jpg", ".jpeg")


def cards(
    photo: Annotated[Path, Argument(metavar="PHOTO", help="Cards photographed from above.")],
    preview: Annotated[
        Path | None, Option("--preview", metavar="PICTURE.png", help="Save a copy with the cards marked.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Read the face-up cards in a photo: Geier's bids and prizes, and ICECOOL's fish."""
    import cv2

    from referee.card_list import print_json, print_table
    from vision.cards.preview import mark
    from vision.cards.reader import read_cards
    from vision.photo import read_photo

    if preview and preview.suffix.lower() not in PREVIEW_SUFFIXES:
        raise RefereeError(f"The preview cannot be saved as {preview}. Give it a name that ends in .png or .jpg.")
    picture = read_photo(photo)
    if preview and preview.exists() and preview.samefile(photo):
        raise RefereeError(f"The preview would replace the photo {photo}. Give it another name.")
    found = read_cards(picture)
    if preview:
        preview.write_bytes(cv2.imencode(preview.suffix, mark(picture, found))[1].tobytes())
    (print_json if as_json else print_table)(found)
