"""What can go wrong in calibration. Each message names the cause and what to do."""


class CalibrationError(Exception):
    """A picture, table file or marks file that cannot be used."""


class NoBoardError(CalibrationError):
    """The pictures show no board."""
