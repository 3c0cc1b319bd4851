"""Finds the things in one frame that could be a given pawn, sharp or blurred to a streak."""

import math
from dataclasses import replace

import cv2
import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.pixels import HALF_MM, difference, grown, halved_box
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM, Box, Pixels
from vision.icecool.tracking.lintel import odds_on_top
from vision.icecool.tracking.outline import PAWN_MM2, fit_outline
from vision.icecool.tracking.sighting import HIDDEN, PERFECT, STILL, Sighting

FAINTEST = 0.035  # the share of a pixel that the fastest pawn leaves in the longest exposure
BOLD = 0.5  # a pawn with this share is sharp enough to have an outline
FINGERED = 0.15  # a pawn with this share under a hand may be held
SLIVER = 0.06  # the least share of a pawn that is more than noise
SLIP_MM = 6.0  # an outline that slides farther from where a hidden pawn stood has caught on something else
LEAST_SIZE, USUAL_SIZE, MOST_SIZE = 0.12, 1.1, 4.0  # of a patch, in pawns; it takes in some of its own shadow
WIDEST_MM = 8.5  # the spread across a streak, as a standard deviation: a pawn's own is half its radius, plus blur
ARM_SHADOW_MM = 25.0  # so near a hand, a patch may be its shadow or its cuff
MOST_PATCHES = 4  # the pawn, and the three fish of its colour


def sighting_near(scene: Scene, paint: int, place_mm: Floats) -> Sighting | None:
    """The pawn standing at or just beside a place, however little of it shows."""
    outline = fit_outline(scene, paint, place_mm, on_floor=True)
    shown, missing, fingered = outline.shown, outline.missing, outline.fingered
    hand_mm = 0 if fingered > FINGERED else scene.hands.gap_mm(outline.place_mm)
    if shown < max(SLIVER, 0.8 * missing, min(fingered, 0.3)):
        could_hide = missing < 0.2 and fingered < FINGERED and math.dist(outline.place_mm, place_mm) < SLIP_MM
        return Sighting(scene.t, outline.place_mm, HIDDEN, 0, hand_mm=hand_mm) if could_hide else None
    unseen = 6 * max(0.5 - shown, 0) + 8 * min(fingered, 0.5) * max(0.9 - shown, 0)
    odds = PERFECT + 1 - 6 * missing / (shown + missing) - unseen
    return Sighting(scene.t, outline.place_mm, odds, shown, hand_mm=hand_mm)


def sightings(scene: Scene, paint: int, box: Box | None, faintest: float, known: Sighting | None) -> list[Sighting]:
    """The few boldest patches of a paint in a box, or on the whole plan, other than one that is known."""
    half = halved_box(box or scene.school.plan.whole)
    shares = scene.soft_paint(half) if box else scene.all_soft_paint
    found: list[Sighting] = []
    if shares[paint].max() < faintest:
        return found
    smooth = cv2.GaussianBlur(shares[paint], (5, 5), 1.1)
    for _ in range(MOST_PATCHES):
        _, peak, _, seed = cv2.minMaxLoc(smooth)
        if peak < 0.8 * faintest:
            break
        region = np.zeros((smooth.shape[0] + 2, smooth.shape[1] + 2), np.uint8)
        flags = 8 | 1 << 8 | cv2.FLOODFILL_FIXED_RANGE | cv2.FLOODFILL_MASK_ONLY
        x, y, width, height = cv2.floodFill(smooth, region, seed, 0, 0.68 * peak, peak, flags)[3]
        part = slice(max(y - 3, 0), y + height + 3), slice(max(x - 3, 0), x + width + 3)
        inside = region[1:-1, 1:-1][part]
        smooth[part][grown(inside, 2) > 0] = 0
        corner = half[1].start + part[1].start, half[0].start + part[0].start
        patch = _measured(scene, paint, shares[:, *part], inside, corner, peak)
        if patch and not (known and _same(patch, known)):
            found.append(_sharpened(scene, paint, patch))
    return found


def _measured(
    scene: Scene, paint: int, shares: Pixels, inside: Pixels, corner: tuple[int, int], peak: float
) -> Sighting | None:
    """A patch of paint, with odds that fall for each way in which it is unlike the pawn."""
    patch = shares[paint] * grown(inside)
    moments = cv2.moments(patch)
    size = moments["m00"] * HALF_MM**2 / PAWN_MM2
    claims = (shares[:-1] * inside).sum((1, 2))
    more_like_another = 6 * max(math.log((claims.max() + 1e-6) / (claims[paint] + 1e-6) / 1.25), 0)
    if not LEAST_SIZE < size < MOST_SIZE or more_like_another > PERFECT:
        return None
    place = scene.school.plan.to_mm((np.array([moments["m10"], moments["m01"]]) / moments["m00"] + corner) * 2 + 0.5)
    xx, xy, yy = (moments[name] / moments["m00"] for name in ("mu20", "mu11", "mu02"))
    width_mm = math.sqrt(max((xx + yy) / 2 - math.hypot((xx - yy) / 2, xy), 0)) * HALF_MM
    hand_mm = scene.hands.gap_mm(place)
    odds = PERFECT - more_like_another - 3 * math.log(size / USUAL_SIZE) ** 2 - 0.4 * max(width_mm - WIDEST_MM, 0) ** 2
    odds -= max(ARM_SHADOW_MM - hand_mm, 0) / 6

    box = slice(corner[1], corner[1] + patch.shape[0]), slice(corner[0], corner[0] + patch.shape[1])
    stirred, changed = (difference(scene.soft[box], other[box]) for other in (scene.soft_before, scene.backdrop.soft))
    change = float((changed * patch).sum()) + 1e-6
    fresh = min(float((stirred * patch).sum()) / change, 1)
    if peak < BOLD:
        # A faint pawn is a fast one: it was not there a frame ago, and unlike a shadow it has a clean surround.
        surround = cv2.mean(changed, grown(inside, 3) - grown(inside, 2))[0] * moments["m00"] / change
        odds -= 14 * (1 - peak / BOLD) * (max(0.8 - fresh, 0) + max(surround - 0.3, 0))
    return Sighting(scene.t, place, odds, size, False, peak, fresh, hand_mm)


def _same(patch: Sighting, known: Sighting) -> bool:
    apart = patch.mm_to(known) / RADIUS_MM
    return (apart < 1.2 and known.odds > PERFECT - 0.5) or (apart < 2 and patch.fresh < STILL and known.size > 0.3)


def _sharpened(scene: Scene, paint: int, patch: Sighting) -> Sighting:
    """Placed by its outline, if it is slow enough to have one."""
    slow = patch.peak > BOLD / 2 and patch.fresh < 0.7
    in_door = slow and scene.school.doorway_gap_mm(patch.place_mm) < 1.5 * RADIUS_MM
    if in_door and (cut := sighting_near(scene, paint, patch.place_mm)):
        odds = cut.odds - max(odds_on_top(scene, paint, cut.place_mm), 0)  # a fish hangs above the lintel
        if odds > patch.odds - 1:
            return replace(cut, odds=odds, fresh=patch.fresh)
    if patch.odds < 0 or patch.peak < BOLD:
        return patch
    outline = fit_outline(scene, paint, patch.place_mm, on_floor=False)
    # A pawn that moves has no clean outline. One that stands has, though a dim light frays it.
    if outline.missing > (0.25 if patch.fresh > STILL else 0.5) * outline.shown:
        return replace(patch, odds=patch.odds - 10 * max(STILL - patch.fresh, 0))
    hand_mm = 0 if outline.fingered > FINGERED else patch.hand_mm
    return replace(patch, place_mm=outline.place_mm, sharp=True, odds=patch.odds + 1, hand_mm=hand_mm)
