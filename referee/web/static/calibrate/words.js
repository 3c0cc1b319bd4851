import { addWords } from "../shared/lang.js";

addWords({
  found: ["{rooms} rooms, {doors} doors, {fish} with fish", "방 {rooms}개, 문 {doors}개, 물고기 문 {fish}개"],
  noTable: ["No board found yet", "아직 보드를 찾지 못했습니다"],
  sure: ["{n}% sure", "확실도 {n}%"],
  noFish: [
    "No fish doors yet. Choose a door and mark it, or they will be learned when the fish are hung.",
    "아직 물고기 문이 없습니다. 문을 골라 표시하세요. 표시하지 않으면 물고기를 꽂을 때 알아냅니다.",
  ],
  noKitchen: [
    "There is no kitchen. Choose the room in which the Catcher starts.",
    "부엌이 없습니다. 반장이 출발하는 방을 고르세요.",
  ],
  accept: ["Looks right: save", "맞아요, 저장"],
  checkThis: [
    "Do the lines sit on the tops of the walls? If not, choose a door or a room and drag it into place.",
    "선이 벽 윗면에 맞나요? 맞지 않으면 문이나 방을 골라 끌어서 맞추세요.",
  ],
  notFound: [
    "The board could not be found. A few clicks will mark it.",
    "보드를 찾지 못했습니다. 몇 번만 클릭하면 표시할 수 있습니다.",
  ],
  stillLooking: [
    "Looking for the board: point the camera down at all the boxes. Or mark it with a few clicks.",
    "보드를 찾는 중입니다. 상자가 모두 보이게 카메라를 아래로 향하거나, 몇 번 클릭해서 직접 표시하세요.",
  ],
  doorHelp: [
    "Drag the door or either end of it, along the top of the wall.",
    "문이나 문의 양 끝을 벽 윗면을 따라 끌어서 옮기세요.",
  ],
  roomHelp: [
    "Drag the corners of the top of its walls, and of its red line.",
    "벽 윗면의 모서리와 빨간 선의 모서리를 끌어서 맞추세요.",
  ],
  fishDoor: ["Fish door", "물고기 문"],
  isClassroom: ["Classroom", "교실"],
  isKitchen: ["Kitchen", "부엌"],
  remove: ["Remove", "삭제"],
  addDoor: ["Add a door", "문 추가"],
  addRoom: ["Add a room", "방 추가"],
  teach: ["Teach a pawn", "펭귄 색 알려 주기"],
  snap: ["Snap to the picture", "화면에 맞추기"],
  cancel: ["Cancel", "취소"],
  startOver: ["Start over", "처음부터"],
  startOverNote: [
    "This replaces the rooms and doors. Pawn colours are kept.",
    "방과 문을 새로 정합니다. 펭귄 색은 그대로 둡니다.",
  ],
  findAgain: ["Find the board again", "보드 다시 찾기"],
  newPicture: ["Take a new picture and find the board", "새로 찍어서 보드 찾기"],
  markStandard: ["Mark the usual school", "기본 배치 표시하기"],
  markOther: ["Mark another layout", "다른 배치 표시하기"],
  whichColour: ["What is this pawn called?", "이 펭귄은 무슨 색인가요?"],
  taught: ["Learned: {name}", "{name} 펭귄을 기억했습니다"],

  "click.classroom": [
    "1 of 4: click the school's outer corner at the classroom (the room with the red dot), on top of the wall.",
    "1/4: 교실(빨간 원이 있는 방) 쪽 학교 바깥 모서리의 벽 윗면을 클릭하세요.",
  ],
  "click.canteen": [
    "2 of 4: now the outer corner at the canteen (round tables), past the classroom's other end.",
    "2/4: 이제 교실 반대쪽 끝 너머, 식당(둥근 탁자) 쪽 바깥 모서리를 클릭하세요.",
  ],
  "click.kitchen": [
    "3 of 4: on round the school, the outer corner at the kitchen.",
    "3/4: 같은 방향으로 돌아 부엌 쪽 바깥 모서리를 클릭하세요.",
  ],
  "click.gym": ["4 of 4: the last outer corner, at the gym.", "4/4: 마지막으로 체육관 쪽 바깥 모서리를 클릭하세요."],
  "click.classroomRim": [
    "Click the classroom's four corners in turn, on top of its walls.",
    "교실 벽 윗면의 네 모서리를 차례로 클릭하세요.",
  ],
  "click.classroomLine": ["Now the four corners of its red line.", "이제 교실 빨간 선의 네 모서리를 클릭하세요."],
  "click.start": ["Click the red dot where the Runners start.", "개구쟁이가 출발하는 빨간 원을 클릭하세요."],
  "click.nextRim": [
    "Click the four corners of a room next to it, on top of its walls. The other rooms come afterwards.",
    "옆방 벽 윗면의 네 모서리를 클릭하세요. 나머지 방은 나중에 추가합니다.",
  ],
  "click.nextLine": ["Now the four corners of that room's red line.", "이제 그 방 빨간 선의 네 모서리를 클릭하세요."],
  "click.jambs": [
    "Click the top of the wall above each end of the door between them.",
    "두 방 사이에 있는 문의 양 끝 위, 벽 윗면을 클릭하세요.",
  ],
  "click.rim": [
    "Click the room's four corners in turn, on top of its walls.",
    "방 벽 윗면의 네 모서리를 차례로 클릭하세요.",
  ],
  "click.door": ["Click the top of the wall above the middle of the door.", "문 한가운데 위의 벽 윗면을 클릭하세요."],
  "click.pawn": ["Click the middle of a pawn that stands on the ice.", "얼음 위에 서 있는 펭귄의 가운데를 클릭하세요."],

  roomNumber: ["Room {n}", "{n}번 방"],
  doorNumber: ["Door {n}", "{n}번 문"],
  startDot: ["Start dot", "빨간 원"],
  "handle.rim": ["Room {n}, corner {k}", "{n}번 방, 모서리 {k}"],
  "handle.red_line": ["Room {n}, red line's corner {k}", "{n}번 방, 빨간 선 모서리 {k}"],
  "handle.jamb": ["Door {n}, end {k}", "{n}번 문, 끝 {k}"],

  practise: ["Check with a practice lap", "연습 한 바퀴로 확인"],
  endLap: ["End the lap", "연습 끝내기"],
  "lap.looking": [
    "Looking for the board. Keep hands clear of it for a moment.",
    "보드를 찾는 중입니다. 잠시 손을 치워 주세요.",
  ],
  "lap.going": [
    "Flick a pawn round the school. Each door lights up as it passes: {lit} of {doors}.",
    "펭귄을 튕겨 학교를 한 바퀴 도세요. 지나간 문에 불이 켜집니다: {doors}개 중 {lit}개.",
  ],
  "lap.all": ["Every door has lit up. The table is ready.", "모든 문에 불이 켜졌습니다. 준비가 끝났습니다."],
  "lap.ended": [
    "The video has ended, with {lit} of {doors} doors passed.",
    "영상이 끝났습니다. 문 {doors}개 중 {lit}개를 지났습니다.",
  ],

  camera: ["The view", "화면 상태"],
  goodView: ["The view is good.", "화면 상태가 좋습니다."],
  topView: ["The board from straight above", "바로 위에서 본 보드"],
  "reading.frame rate": ["{n} frames/s", "초당 {n}프레임"],
  "reading.small": ["pawn {n} px", "펭귄 {n}픽셀"],
  "reading.tilt": ["tilt {n}°", "기울기 {n}°"],
  "reading.blur": ["blur {n} px", "흐림 {n}픽셀"],
  "reading.dark": ["light {n}%", "밝기 {n}%"],
  "reading.glare": ["glare {n}%", "빛 반사 {n}%"],

  saved: ["The table is saved", "테이블을 저장했습니다"],
  savedForCamera: ["It is remembered for {name}. To play:", "{name}의 테이블로 기억합니다. 게임을 시작하려면:"],
  savedInFile: ["To referee a video with it:", "이 테이블로 영상을 판정하려면:"],
  closeThis: ["You can close this page.", "이 페이지는 닫아도 됩니다."],
});
