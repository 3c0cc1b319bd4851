"""A finished game looked at again: statistics, exports, and the pictures behind the review page."""
