"""Watching Hol's der Geier: frames in, each round's cards out."""
