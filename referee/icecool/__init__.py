"""A match of ICECOOL: entries → a timeline of flicks → the likeliest reading of them as a game → lines and a view."""
