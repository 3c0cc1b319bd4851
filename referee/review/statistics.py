"""What a game's flicks add up to."""

from collections import defaultdict
from dataclasses import dataclass, field

from referee.match import Json
from rules.icecool.events import Kind, Step

MERIT = {"fish": 3, "catch": 3, "jump": 2, "pass": 1}


@dataclass
class Player:
    flicks: int = 0
    runs: int = 0  # flicks made as a Runner, the only ones that can be meant for fish
    speeds_m_s: list[float] = field(default_factory=list)
    passes: int = 0
    fish: int = 0
    catches: int = 0
    escapes: int = 0  # the Catcher nearly touched them
    jumps: int = 0
    paths: list[list[Step]] = field(default_factory=list)

    @property
    def fish_per_flick(self) -> float:
        return self.fish / self.runs if self.runs else 0.0


@dataclass
class Door:
    passes: int = 0
    tries: int = 0  # flicks that passed, nearly passed or stuck


@dataclass
class Statistics:
    players: dict[str, Player]
    doors: dict[int, Door]
    best: list[Json]  # the flicks that achieved anything, the finest first


def tally(history: list[Json]) -> Statistics:
    """Counts the game's flicks as corrected; where no game was played, the practice."""
    flicks = [flick for flick in history if flick["pawn"] and was_made(flick)]
    flicks = [flick for flick in flicks if flick["counts"]] or flicks
    players: defaultdict[str, Player] = defaultdict(Player)
    doors: defaultdict[int, Door] = defaultdict(Door)
    for flick in flicks:
        _count_flick(flick, players[flick["pawn"]])
        _count_calls(flick, players)
        _count_doors(flick, doors)
    best = sorted((flick for flick in flicks if _merit(flick)), key=lambda flick: (-_merit(flick), _margin_mm(flick)))
    return Statistics(dict(players), dict(doors), best)


def subject(line: Json) -> str:
    """What a call is about, whether or not that happened."""
    return str(line["of"] or line["kind"])


def was_made(flick: Json) -> bool:
    return all(line["happened"] for line in flick["lines"] if line["kind"] == Kind.FLICK)


def merit_of(line: Json, flick: Json) -> int:
    """What a call won for the player who flicked."""
    if not line["happened"] or flick["pawn"] not in line["pawns"]:
        return 0
    deeds = subject(line), *line["rulings"]
    return sum(MERIT.get(deed, 0) for deed in deeds if deed != "catch" or flick["pawn"] == flick["catcher"])


def _merit(flick: Json) -> int:
    return sum(merit_of(line, flick) for line in flick["lines"])


def _margin_mm(flick: Json) -> float:
    return min((abs(line["margin_mm"]) for line in flick["lines"] if line["margin_mm"] is not None), default=1e6)


def _count_flick(flick: Json, player: Player) -> None:
    player.flicks += 1
    player.runs += flick["pawn"] != flick["catcher"]
    if flick["speed_mm_s"]:
        player.speeds_m_s.append(flick["speed_mm_s"] / 1000)
    if path := flick["paths"].get(flick["pawn"]):
        player.paths.append(path)


def _count_calls(flick: Json, players: defaultdict[str, Player]) -> None:
    for line in flick["lines"]:
        about, pawns = subject(line), line["pawns"]
        if about == Kind.COLLISION and flick["catcher"] in pawns:
            runner = players[pawns[1 - pawns.index(flick["catcher"])]]
            runner.escapes += not line["happened"]
            players[flick["catcher"]].catches += "catch" in line["rulings"]
        elif about in (Kind.PASS, Kind.JUMP) and line["happened"]:
            player = players[pawns[0]]
            player.passes += about == Kind.PASS
            player.jumps += about == Kind.JUMP
            player.fish += "fish" in line["rulings"]


def _count_doors(flick: Json, doors: defaultdict[int, Door]) -> None:
    calls = [line for line in flick["lines"] if line["door"] is not None and subject(line) in (Kind.PASS, Kind.STUCK)]
    own = [line for line in calls if line["pawns"][0] == flick["pawn"]]
    for door in {line["door"] for line in own}:
        doors[door].tries += 1
        doors[door].passes += any(
            line["door"] == door and line["happened"] and subject(line) == Kind.PASS for line in own
        )
