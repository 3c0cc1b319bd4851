"""Where pictures come from: a camera, a phone's stream, a video or a photo."""

from vision.sources.source import Clip, Photo, Source, open_source

__all__ = ["Clip", "Photo", "Source", "open_source"]
