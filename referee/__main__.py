"""`python -m referee` is `tableref`."""

from referee.cli import main

main()
