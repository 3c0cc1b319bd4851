"""How a camera or stream fails. All of these may pass, so live play waits and tries again."""

from enum import StrEnum

from vision.errors import SourceError


class Fault(StrEnum):
    NO_CAMERA = "no_camera"
    UNPLUGGED = "unplugged"
    BUSY = "busy"
    DENIED = "denied"
    FROZEN = "frozen"
    UNREACHABLE = "unreachable"
    PASSWORD = "password"
    NOT_A_STREAM = "not_a_stream"


MESSAGES = {
    Fault.NO_CAMERA: "No camera was found. Plug one in, or give a video or the address of a phone's camera.",
    Fault.UNPLUGGED: "{name} is unplugged. Plug it in again.",
    Fault.BUSY: "{name} gives no picture. Close other programs that use it, and allow it in the privacy settings.",
    Fault.DENIED: "tableref may not use {name}. Allow it in the privacy settings; on Linux, join the group 'video'.",
    Fault.FROZEN: "The picture from {name} is frozen. Check its cable or its Wi-Fi, and that it is awake.",
    Fault.UNREACHABLE: "{name} does not answer. Check the address, the Wi-Fi, and that the camera app is running.",
    Fault.PASSWORD: "{name} refused the name or password. Give them in the address, as in rtsp://name:password@…",
    Fault.NOT_A_STREAM: "{name} is not a video stream. Use the app's MJPEG or RTSP address: it often ends in /video.",
}


class Trouble(SourceError):
    def __init__(self, fault: Fault, name: str = "") -> None:
        super().__init__(MESSAGES[fault].format(name=name))
        self.fault = fault
