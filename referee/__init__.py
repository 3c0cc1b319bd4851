"""Joins vision and rules: the match and its journal, the command line and the web app."""
