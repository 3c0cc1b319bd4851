"""Drawn cards, pictures and games of Hol's der Geier, and the training of the card reader on them."""
