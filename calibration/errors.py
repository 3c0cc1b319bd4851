"""What can go wrong in calibration. Each message names the cause and what to do."""


class CalibrationError(Exception):
    """A picture, table file or marks file that cannot be used."""

    def __init__(self, en: str, ko: str | None = None) -> None:
        super().__init__(en)
        self.ko = ko or en  # for those that the page shows


class NoBoardError(CalibrationError):
    """The pictures show no board."""
