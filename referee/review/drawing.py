"""HTML and SVG built as elements, so that a player's name is always just text. No script is needed to see them."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import ArrayLike
from shapely import LineString

from calibration.table import Table
from rules.icecool.events import Step

MARGIN_MM = 12
PAINT = {  # as the pages draw them
    "red": "#ff5d5d",
    "yellow": "#ffd43b",
    "green": "#45d483",
    "blue": "#58a6ff",
    "purple": "#c08cff",
    "orange": "#ff9f43",
    "pink": "#ff8fc7",
}


def paint(colour: str) -> str:
    return PAINT.get(colour, "#d5dee8")


def tag(name: str, content: str | Iterable[Element] = "", /, **attributes: object) -> Element:
    """tag("p.dim.number", "text", data_flick=3): the name may carry classes."""
    name, *classes = name.split(".")
    element = Element(name, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    if isinstance(content, str):
        element.text = content
    else:
        element.extend(list(content))
    return element


def plan(table: Table, marks: Iterable[Element], title: str) -> Element:
    """The school from above, measured in millimetres, with marks on it."""
    corners = np.concatenate([room.corners_mm for room in table.rooms])
    box = *(corners.min(0) - MARGIN_MM), *(np.ptp(corners, axis=0) + 2 * MARGIN_MM)
    ground = [tag("polygon.walls", points=_points(room.corners_mm)) for room in table.rooms]
    ground += [tag("g.door", [tag("polyline", points=_points(door.jambs_mm))]) for door in table.doors]
    ground += [dot(door.middle_mm, 7, "circle.fish") for door in table.doors if door.fish]
    frame = {"viewBox": " ".join(f"{side:.0f}" for side in box), "role": "img", "aria_label": title}
    return tag("svg.school.plan", [*ground, *marks], style="--mm: 1.6px", **frame)


def dot(place_mm: ArrayLike, radius_mm: float, name: str = "circle", **attributes: object) -> Element:
    x, y = np.asarray(place_mm).round()
    return tag(name, cx=x, cy=y, r=radius_mm, **attributes)


def trail(colour: str, path: Sequence[Step], width_mm: float) -> Element:
    """The way that a pawn went, with a dot where it stopped."""
    places = [step[1:3] for step in (path[0], *path)]
    line = tag("polyline", points=_points(LineString(places).simplify(1.5).coords), stroke_width=width_mm)
    return tag("g", [line, dot(places[-1], 1.3 * width_mm, fill=paint(colour))], stroke=paint(colour))


def _points(places_mm: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in places_mm)
