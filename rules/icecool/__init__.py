"""The rules of ICECOOL."""
