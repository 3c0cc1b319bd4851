// The practice lap: the moving picture, in which each door lights up once a pawn has passed it.

import { ask } from "../shared/net.js";
import { overlay } from "../shared/school.js";

const FRAME_MS = 80;

/** Shows the lap until the server ends it, and tells `onProgress` whenever there is something new to say. */
export async function watchLap(editor, size, onProgress) {
  let told;
  for (let lap; (lap = await ask("/calibration/lap"));) {
    const due = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
    const url = URL.createObjectURL(await (await fetch("/calibration/frame")).blob());
    await editor.showPicture(url, size);
    setTimeout(() => URL.revokeObjectURL(url), 2000);
    const school = overlay(lap.table);
    lap.passed.forEach((door) => school.doors[door].classList.add("lit"));
    school.show(Object.entries(lap.pawns).map(([colour, place]) => school.ring(colour, place)));
    editor.showSchool(school);
    const progress = { lit: new Set(lap.passed).size, doors: school.doors.length, ended: lap.ended, sight: lap.sight };
    if (told !== (told = JSON.stringify(progress))) onProgress(progress);
    await due;
  }
}
