"""A match of Hol's der Geier: entries → a sheet of the cards played → the game → lines and a view."""
