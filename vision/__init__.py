"""Frames in, events out: what physically happened on the table."""
