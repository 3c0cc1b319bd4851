"""Events as other programs get them from `--json`."""

from rules.icecool.events import Event, Kind, Place


def event_json(event: Event) -> dict[str, object]:
    claim = event.of or event.kind
    required: dict[str, object] = {
        "t": round(event.t, 3),
        "called_at": round(event.called_at, 3),
        "kind": event.kind.value,
    }
    required |= {"pawns": list(event.pawns)} if claim == Kind.COLLISION else {"pawn": event.pawn}
    if event.kind in (Kind.REST, Kind.MOVED):
        required["px"] = _rounded(event.px)
    optional = {
        "of": event.of and event.of.value,
        "door": event.door,
        "door_px": _rounded(event.door_px),
        "sides": list(event.sides) if claim == Kind.STUCK else None,
        "px": _rounded(event.px),
        "at_mm": _rounded(event.at_mm),
        "margin_mm": None if event.margin_mm is None else round(event.margin_mm, 1),
        "speed_mm_s": None if event.speed_mm_s is None else round(event.speed_mm_s),
    }
    return required | {field: value for field, value in optional.items() if value is not None} | {"sure": event.sure}


def _rounded(place: Place | None) -> list[float] | None:
    return None if place is None else [round(place[0], 1), round(place[1], 1)]
