"""Pictures of a table for people: what was found drawn over the camera's picture, and a flattened view from above."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import XY, Floats, Picture
from calibration.pawns import BASE_RADIUS_MM
from calibration.table import BGR, Table
from calibration.view import grid, in_picture, sample

RIM, RED_LINE, DOOR, FISH_DOOR = (255, 255, 255), (120, 60, 255), (90, 220, 60), (40, 170, 255)
INK = (30, 25, 20)
MARGIN_MM = 25


def top_view_bounds(table: Table) -> Floats:
    """(2, 2): the top left and bottom right of `top_view`, in the plan's millimetres."""
    corners = np.array([room.corners_mm for room in table.rooms])
    return np.array([corners.min((0, 1)) - MARGIN_MM, corners.max((0, 1)) + MARGIN_MM])


def top_view(table: Table, picture: Picture, px_per_mm: float) -> Picture:
    """The floor as it would look from straight above. Whatever stands on it leans away from the camera."""
    xs, ys = (np.arange(low + 0.5 / px_per_mm, high, 1 / px_per_mm) for low, high in top_view_bounds(table).T)
    places = grid(xs, ys)
    return (sample(picture, table.camera, places) * in_picture(table.camera, places)[..., None]).astype(np.uint8)


def overlay(table: Table, picture: Picture, pawns: dict[str, XY]) -> Picture:
    """The picture with the rims, red lines, doors, start dot and pawns drawn and named."""
    canvas, camera, top = picture.copy(), table.camera, table.wall_height_mm
    zoom = max(0.8, camera.px_per_mm(table.start_mm))
    circle = np.array([(np.cos(turn), np.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 24, endpoint=False)])

    def outline(places_mm: ArrayLike, heights_mm: ArrayLike, colour: BGR) -> None:
        corners = np.column_stack([np.asarray(places_mm), np.broadcast_to(heights_mm, len(np.asarray(places_mm)))])
        points = np.linspace(corners, np.roll(corners, -1, 0), 8, axis=1).reshape(-1, 3)  # a lens bends straight lines
        px = np.rint(camera.to_px(points[:, :2], points[:, 2]) * 16).astype(np.int32)
        for ink, width in ((INK, round(zoom) + 2), (colour, round(zoom))):
            cv2.polylines(canvas, [px], True, ink, width, cv2.LINE_AA, 4)

    def label(text: str, place_mm: ArrayLike, colour: BGR) -> None:
        font = cv2.FONT_HERSHEY_SIMPLEX, 0.42 * zoom
        (width, height), _ = cv2.getTextSize(text, *font, 1)
        x, y = np.rint(camera.to_px(place_mm) - (width / 2, -height / 2)).astype(int).tolist()
        cv2.rectangle(canvas, (x - 3, y - height - 2), (x + width + 3, y + 4), INK, -1)
        cv2.putText(canvas, text, (x, y), *font, colour, 1, cv2.LINE_AA)

    for room in table.rooms:
        outline(room.corners_mm, top, RIM)
        outline(room.red_line_mm, 0, RED_LINE)
        label(room.name, np.add(np.mean(room.red_line_mm[:2], axis=0), (0, 14)), RIM)
    for door in table.doors:
        (a, b), colour = door.jambs_mm, FISH_DOOR if door.fish else DOOR
        outline([a, b, b, a], [0, 0, door.height_mm, door.height_mm], colour)
        outline(door.doorway.exterior.coords[:4], 0, colour)
        aside = np.subtract(b, a)[::-1] * (0.45, -0.45)
        label("fish door" if door.fish else "door", door.middle_mm + aside, colour)
    outline(table.start_mm + 9 * circle, 0, RIM)
    for name, place in pawns.items():
        outline(place + (BASE_RADIUS_MM + 4) * circle, BASE_RADIUS_MM, table.colours[name])
        label(name, np.add(place, (0, 26)), RIM)
    return canvas


def preview(table: Table, picture: Picture, pawns: dict[str, XY]) -> Picture:
    """The overlay, with the flattened view beside it."""
    drawn, rows = overlay(table, picture, pawns), picture.shape[0]
    flat = top_view(table, drawn, rows / np.ptp(top_view_bounds(table)[:, 1]))
    return np.hstack([drawn, np.asarray(cv2.resize(flat, (flat.shape[1], rows)), np.uint8)])
