"""`tableref cards`: read the cards in a photo."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from referee.commands.options import JsonOption, Language, LanguageOption


def cards(
    photo: Annotated[Path, Argument(metavar="PHOTO", help="Cards photographed from above.")],
    preview: Annotated[
        Path | None, Option("--preview", metavar="PICTURE.png", help="Save a copy with the cards marked.")
    ] = None,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """Read the face-up cards in a photo.

    It knows Geier's bids and prizes, and ICECOOL's fish.
    """
    from referee.card_list import print_json, print_table
    from referee.previews import check_preview, save_preview
    from vision.cards.preview import mark
    from vision.cards.reader import read_cards
    from vision.photo import read_photo

    if preview:
        check_preview(preview, photo)
    picture = read_photo(photo)
    found = read_cards(picture)
    if preview:
        save_preview(preview, mark(picture, found))
    if as_json:
        print_json(found)
    else:
        print_table(found, language)
