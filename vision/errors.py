"""What can go wrong with a source of pictures. Each message names the cause and what to do."""


class SourceError(Exception):
    """A video, photo, camera or stream that cannot be read."""
