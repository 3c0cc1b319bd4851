"""The things in one frame that could be a given pawn, sharp or blurred to a streak."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.camera import Floats
from vision.icecool.backdrop import NEAR, difference, halved_box
from vision.icecool.lintel import odds_on_top
from vision.icecool.outline import PAWN_MM2, Outline, fit_outline
from vision.icecool.scene import FAR_MM, Scene
from vision.icecool.school import PITCH_MM, RADIUS_MM, Box, Map, Mask

FAINTEST = 0.035  # the share of a pixel that the fastest pawn leaves in the longest exposure
BOLD = 0.5  # a pawn with this share is sharp enough to have an outline
PERFECT = 6.0  # log odds
PLAIN = 4.0  # of a sighting that a call may rest on
HIDDEN = 1.0  # of a place where walls and fish would leave nothing to see
HALF_MM = 2 * PITCH_MM


@dataclass(frozen=True, slots=True)
class Sighting:
    t: float
    place_mm: Floats  # on the plan, so where it is if it is on the floor
    odds: float = PERFECT  # log odds, from its looks alone, that it is the pawn
    size: float = 1.0  # how much paint, in pawns
    sharp: bool = True  # placed by its outline
    peak: float = 1.0  # the greatest share of a pixel that it holds
    fresh: float = 0.0  # the share of it that was not there in the frame before
    hand_mm: float = FAR_MM  # from its middle to the nearest hand; 0 if one covers some of it
    on_top: float = 0.0  # log odds that it is above a wall that would otherwise hide part of it


def sighting_near(scene: Scene, paint: int, place_mm: Floats) -> Sighting | None:
    """The pawn standing at or just beside a place, however little of it shows."""
    outline = fit_outline(scene, paint, place_mm, on_floor=True)
    if outline.shown < max(0.06, 0.8 * outline.missing, min(outline.fingered, 0.3)):
        could_hide = outline.missing < 0.2 and outline.fingered < 0.15 and math.dist(outline.place_mm, place_mm) < 6
        return (
            Sighting(scene.t, outline.place_mm, HIDDEN, 0, hand_mm=scene.hand_gap_mm(place_mm)) if could_hide else None
        )
    hand_mm = 0 if outline.fingered > 0.15 else scene.hand_gap_mm(outline.place_mm)
    return Sighting(scene.t, outline.place_mm, _odds(outline), outline.shown, hand_mm=hand_mm)


def sightings(scene: Scene, paint: int, box: Box | None, faintest: float, known: Sighting | None) -> list[Sighting]:
    """The few boldest patches of a paint in a box, or on the whole plan, other than one that is known."""
    half = halved_box(box or scene.school.plan.whole)
    shares = scene.soft_paint(half) if box else scene.all_soft_paint
    share = shares[paint]
    found: list[Sighting] = []
    if share.max() < faintest:
        return found
    smooth = cv2.GaussianBlur(share, (5, 5), 1.1)
    for _ in range(4):
        _, peak, _, seed = cv2.minMaxLoc(smooth)
        if peak < 0.8 * faintest:
            break
        region = np.zeros((share.shape[0] + 2, share.shape[1] + 2), np.uint8)
        flags = 8 | 1 << 8 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
        x, y, width, height = cv2.floodFill(smooth, region, seed, 0, 0.68 * peak, peak, flags)[3]
        part = slice(max(y - 3, 0), y + height + 3), slice(max(x - 3, 0), x + width + 3)
        inside = region[1:-1, 1:-1][part]
        patch = share[part] * cv2.dilate(inside, NEAR)
        wide = cv2.dilate(inside, NEAR, iterations=2)
        smooth[part][wide > 0] = 0
        corner = half[1].start + part[1].start, half[0].start + part[0].start
        sighting = _measured(scene, patch, cv2.dilate(wide, NEAR) - wide, corner, peak)
        if sighting is None or (known and _same(sighting, known)):
            continue
        claims = (shares[:-1, *part] * inside).sum((1, 2))
        taken = 6 * max(math.log(claims.max() / (claims[paint] + 1e-6) / 1.25), 0)  # it is more like another pawn
        if taken < PERFECT:
            found.append(_sharpened(scene, paint, replace(sighting, odds=sighting.odds - taken)))
    return found


def _same(patch: Sighting, known: Sighting) -> bool:
    apart = math.dist(patch.place_mm, known.place_mm) / RADIUS_MM
    return (apart < 1.2 and known.odds > PERFECT - 0.5) or (apart < 2 and patch.fresh < 0.3 and known.size > 0.3)


def _measured(scene: Scene, patch: Map, ring: Mask, corner: tuple[int, int], peak: float) -> Sighting | None:
    moments = cv2.moments(patch)
    size = moments["m00"] * HALF_MM**2 / PAWN_MM2
    if not 0.12 < size < 4:
        return None
    middle = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + corner
    place = scene.school.plan.to_mm(middle * 2 + 0.5)
    xx, xy, yy = (moments[name] / moments["m00"] for name in ("mu20", "mu11", "mu02"))
    width_mm = math.sqrt(max((xx + yy) / 2 - math.hypot((xx - yy) / 2, xy), 0)) * HALF_MM

    box = slice(corner[1], corner[1] + patch.shape[0]), slice(corner[0], corner[0] + patch.shape[1])
    stirred, changed = (difference(scene.soft[box], other[box]) for other in (scene.soft_before, scene.backdrop.soft))
    inside = float((changed * patch).sum()) + 1e-6
    fresh = min(float((stirred * patch).sum()) / inside, 1)
    hand_mm = scene.hand_gap_mm(place)
    odds = PERFECT - 3 * math.log(size / 1.1) ** 2 - 0.4 * max(width_mm - 8.5, 0) ** 2 - max(25 - hand_mm, 0) / 6
    if peak < BOLD:
        # A faint pawn is a fast one: it was not there a frame ago, and unlike a shadow it has a clean surround.
        surround = cv2.mean(changed, ring)[0] * moments["m00"] / inside
        odds -= (1 - peak / BOLD) * (14 * max(0.8 - fresh, 0) + 14 * max(surround - 0.3, 0))
    return Sighting(scene.t, place, odds, size, False, peak, fresh, hand_mm)


def _sharpened(scene: Scene, paint: int, sighting: Sighting) -> Sighting:
    in_door = (
        sighting.peak > BOLD / 2 and scene.school.doorway_gaps_mm(sighting.place_mm).min(initial=99) < 1.5 * RADIUS_MM
    )
    if in_door and sighting.fresh < 0.7 and (cut := sighting_near(scene, paint, sighting.place_mm)):
        odds = cut.odds - max(odds_on_top(scene, paint, cut.place_mm), 0)  # a fish hangs above the lintel
        if odds > sighting.odds - 1:
            return replace(cut, odds=odds, fresh=sighting.fresh)
    if sighting.odds < 0 or sighting.peak < BOLD:
        return sighting
    outline = fit_outline(scene, paint, sighting.place_mm, on_floor=False)
    if outline.missing > 0.25 * outline.shown:  # only a pawn that moves has no clean outline
        return replace(sighting, odds=sighting.odds - 10 * max(0.3 - sighting.fresh, 0))
    hand_mm = 0 if outline.fingered > 0.15 else sighting.hand_mm
    return replace(sighting, place_mm=outline.place_mm, sharp=True, odds=sighting.odds + 1, hand_mm=hand_mm)


def _odds(outline: Outline) -> float:
    hidden = 6 * max(0.5 - outline.shown, 0) + 8 * min(outline.fingered, 0.5) * max(0.9 - outline.shown, 0)
    return PERFECT + 1 - 6 * outline.missing / (outline.shown + outline.missing) - hidden
