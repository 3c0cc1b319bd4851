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
    Fault.NO_CAMERA: (
        "No camera was found. Plug one in, or give a video or the address of a phone's camera.",
        "카메라를 찾지 못했습니다. 카메라를 연결하거나, 영상 또는 휴대폰 카메라의 주소를 주세요.",
    ),
    Fault.UNPLUGGED: ("{name} is unplugged. Plug it in again.", "{name} 연결이 끊겼습니다. 다시 꽂아 주세요."),
    Fault.BUSY: (
        "{name} gives no picture. Close other programs that use it, and allow it in the privacy settings.",
        "{name}에서 화면이 오지 않습니다. 카메라를 쓰는 다른 프로그램을 닫고, 개인 정보 설정에서 허용하세요.",
    ),
    Fault.DENIED: (
        "tableref may not use {name}. Allow it in the privacy settings; on Linux, join the group 'video'.",
        "{name} 사용 권한이 없습니다. 개인 정보 설정에서 허용하세요(Linux는 'video' 그룹).",
    ),
    Fault.FROZEN: (
        "The picture from {name} is frozen. Check its cable or its Wi-Fi, and that it is awake.",
        "{name} 화면이 멈췄습니다. 케이블이나 Wi-Fi를 확인하고, 절전 상태가 아닌지 보세요.",
    ),
    Fault.UNREACHABLE: (
        "{name} does not answer. Check the address, the Wi-Fi, and that the camera app is running.",
        "{name}에서 응답이 없습니다. 주소와 Wi-Fi, 카메라 앱이 켜져 있는지 확인하세요.",
    ),
    Fault.PASSWORD: (
        "{name} refused the name or password. Give them in the address, as in rtsp://name:password@…",
        "{name}에서 이름이나 비밀번호를 받아들이지 않았습니다. rtsp://이름:비밀번호@… 처럼 주소에 넣으세요.",
    ),
    Fault.NOT_A_STREAM: (
        "{name} is not a video stream. Use the app's MJPEG or RTSP address: it often ends in /video.",
        "{name} 주소는 영상 스트림이 아닙니다. 앱의 MJPEG 또는 RTSP 주소를 쓰세요. 흔히 /video로 끝납니다.",
    ),
}


class Trouble(SourceError):
    def __init__(self, fault: Fault, name: str = "") -> None:
        super().__init__(*(message.format(name=name) for message in MESSAGES[fault]))
        self.fault = fault
