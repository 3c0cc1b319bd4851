// The marks as the user has left them, in pixels of the picture. They need not make a table yet.

const CLASSROOM = 1;
const DOOR_MM = 68;

export const middle = (points) => [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);
const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
const apart = (a, b) => Math.hypot(...minus(a, b));
export const nearest = (points, px) =>
  points.reduce((best, point) => (apart(point, px) < apart(best, px) ? point : best));

/** The nearest point to `px` on a room's rim, the direction of the wall there, and how far away it is. */
function nearestWall(room, px) {
  const walls = room.rim.map((from, k) => {
    const run = minus(room.rim[(k + 1) % 4], from);
    const length = Math.hypot(...run) || 1;
    const along = run.map((part) => part / length);
    const [dx, dy] = minus(px, from);
    const reach = Math.max(0, Math.min(length, dx * along[0] + dy * along[1]));
    const at = from.map((part, axis) => part + along[axis] * reach);
    return { at, along, away: apart(px, at) };
  });
  return walls.reduce((best, wall) => (wall.away < best.away ? wall : best));
}

export class Draft {
  marks = null;
  #past = [];

  get canUndo() {
    return this.#past.length > 0;
  }

  /** Call before each change. */
  remember() {
    if (this.marks) this.#past.push(structuredClone(this.marks));
  }

  undo() {
    this.marks = this.#past.pop();
  }

  /** Starts again from these marks, which may be of another picture. */
  reset(marks) {
    this.marks = marks;
    this.#past = [];
  }

  /** The lowest number that is not the classroom's and is free: so a missing kitchen comes first. */
  get freeNumber() {
    let number = CLASSROOM + 1;
    while (this.marks.rooms.some((room) => room.number === number)) number++;
    return number;
  }

  /** A door of the usual width in the wall nearest to a click; `unit` is a millimetre in pixels. */
  addDoor(px, unit) {
    const [one, other] = this.#wallsBy(px);
    const jamb = (side) =>
      middle([one.at, other.at]).map((part, axis) => part + (side * one.along[axis] * unit * DOOR_MM) / 2);
    return this.marks.doors.push({ rim: [jamb(-1), jamb(1)], fish: false }) - 1;
  }

  removeDoor(index) {
    this.marks.doors.splice(index, 1);
  }

  /** Its doors go with it. */
  removeRoom(index) {
    const leadsThere = (door) =>
      this.#wallsBy(middle(door.rim))
        .slice(0, 2)
        .some((wall) => wall.room === index);
    this.marks.doors = this.marks.doors.filter((door) => !leadsThere(door));
    this.marks.rooms.splice(index, 1);
  }

  /** Gives a room a number, and its old one to the room that had that. The start dot follows the classroom. */
  renumber(index, number) {
    const { rooms } = this.marks;
    const [room, former] = [rooms[index], rooms.find((other) => other.number === number)];
    const classroom = rooms.find((other) => other.number === CLASSROOM);
    if (former) former.number = room.number;
    room.number = number;
    if (classroom.number !== CLASSROOM) this.marks.start = middle(rooms.find((r) => r.number === CLASSROOM).red_line);
  }

  #wallsBy(px) {
    return this.marks.rooms
      .map((room, index) => ({ ...nearestWall(room, px), room: index }))
      .sort((a, b) => a.away - b.away);
  }
}
