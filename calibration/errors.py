"""What can go wrong in calibration."""

from calibration.wording import WordedError


class CalibrationError(WordedError):
    """A picture, table file or marks file that cannot be used."""


class NoBoardError(CalibrationError):
    """The pictures show no board."""
