"""What can go wrong with a source of pictures."""

from calibration.wording import WordedError


class SourceError(WordedError):
    """A video, photo, camera or stream that cannot be read."""
