// The words of the frames round every game.

import { addWords } from "../shared/lang.js";

addWords({
  "sight.starting": ["Starting the camera…", "카메라를 켜는 중…"],
  invite: ["Invite phones", "휴대폰 초대"],
  scan: [
    "Scan this with a phone on the same Wi-Fi, and take a seat.",
    "같은 Wi-Fi에 연결된 휴대폰으로 스캔하고 자리를 고르세요.",
  ],
  anotherNetwork: ["It does not open? Try another network", "열리지 않나요? 다른 네트워크로 해 보기"],
  noNetwork: [
    "This computer is on no local network. Join the phones' Wi-Fi, or one phone's hotspot, and try again.",
    "이 컴퓨터가 네트워크에 연결되어 있지 않습니다. 휴대폰과 같은 Wi-Fi나 핫스팟에 연결하고 다시 해 보세요.",
  ],
  playersFirst: ["Choose the players, so that there are seats to take.", "먼저 참가자를 정해야 자리가 생깁니다."],
  freeSeat: ["✓ Free the seat", "✓ 자리 비우기"],
  noPhone: ["no phone", "휴대폰 없음"],
  whoAreYou: ["Who are you?", "누구인가요?"],
  waitForPlayers: ["Choose the players on the table screen", "테이블 화면에서 참가자를 정하세요"],
  reconnecting: [
    "Reconnecting… If this lasts, scan the QR code again.",
    "다시 연결하는 중… 계속 안 되면 QR 코드를 다시 스캔하세요.",
  ],

  camera: ["Camera", "카메라"],
  arrives: ["{name}: {size}, {fps} frames a second", "{name}: {size}, 초당 {fps}프레임"],
  phoneCamera: ["A phone as the camera: its app's address", "휴대폰을 카메라로: 앱에 나오는 주소"],
  connect: ["Connect", "연결"],
  noCamera: ["Play without a camera", "카메라 없이 하기"],
  paused: [
    "The game waits; meanwhile the buttons work.",
    "게임은 그대로 기다립니다. 그동안 버튼으로 진행할 수 있습니다.",
  ],
  "warning.slow": [
    "Too few pictures are arriving to follow a fast flick. More light usually helps.",
    "화면이 너무 느리게 들어와 빠른 움직임을 놓칠 수 있습니다. 조명을 더 밝게 해 보세요.",
  ],
  "warning.behind": [
    "This computer is falling behind, so calls come late. Close other programs.",
    "컴퓨터가 따라가지 못해 판정이 늦습니다. 다른 프로그램을 닫으세요.",
  ],
  "warning.not_recording": [
    "The video is no longer being recorded. Is the disk full? The game goes on.",
    "녹화가 멈췄습니다. 디스크가 가득 찼나요? 게임은 계속됩니다.",
  ],

  unfinished: ["The game of {when} is unfinished:", "{when}에 시작한 게임이 끝나지 않았습니다:"],
  resume: ["Resume it", "이어서 하기"],
  startAfresh: ["Start afresh", "새로 하기"],

  soundOn: ["Sound on", "소리 켬"],
  soundOff: ["Sound off", "소리 끔"],
  noVoice: ["No voice installed", "한국어 음성 없음"],
  clickForSound: ["Click to hear the calls", "눌러서 소리 켜기"],
});
