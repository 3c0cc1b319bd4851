"""A whole game of Hol's der Geier, played by people with habits of their own, and filmed."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from calibration.camera import Picture
from rules.geier.events import BIDS, COLOURS, PRIZES, Reveal
from sample_videos.simulator.geier.designs import Edition, Print
from sample_videos.simulator.geier.paint import Colour, hsv
from sample_videos.simulator.geier.scene import Camera, Lying, lay, project, tabletop
from sample_videos.simulator.geier.typeface import held_out_fonts
from vision.cards.card import Face
from vision.frame import Frame

REACH_S = 0.25  # for a hand to come from the table's edge, and to go back


class Spot(NamedTuple):
    at: complex  # on the table, in card lengths
    angle: float
    up: bool


@dataclass(frozen=True)
class Seat:
    colour: str
    out: complex  # the direction in which the player sits
    skin: Colour
    sleeve: Colour

    def spot(self, away: float, right: float, up: bool) -> Spot:
        return Spot(self.out * complex(away, -right), np.angle(self.out) - math.pi / 2, up)


@dataclass(frozen=True)
class Move:
    by: Seat
    start: float
    end: float
    to: Spot


@dataclass(eq=False)
class Piece:
    """A card, and all that is done with it."""

    front: Print
    back: Print
    first: Spot
    moves: list[Move] = field(default_factory=list)

    def lying(self, t: float) -> tuple[float, Lying]:
        """When it was last picked up, and how it lies at `t`."""
        begun = [move for move in self.moves if move.start <= t]
        before, after = [self.first, self.first, *(move.to for move in begun)][-2:]
        done = _eased((t - begun[-1].start) / (begun[-1].end - begun[-1].start)) if begun else 1
        at, angle = before.at + done * (after.at - before.at), before.angle + done * (after.angle - before.angle)
        flat = max(abs(math.cos(math.pi * done)), 0.05) if before.up != after.up else 1
        side = self.front if (after if done > 0.5 else before).up else self.back
        return begun[-1].start if begun else 0, Lying(side, at.real, at.imag, angle, flat)


class Game:
    """`rounds` and `scores` are the truth; the `t` of a round is when its last bid lay face up."""

    def __init__(self, seed: int, players: int = 4, rounds: int = 15, size: tuple[int, int] = (1280, 720)) -> None:
        self._rng = rng = Random(seed)
        fonts = held_out_fonts()
        self.colours = tuple(rng.sample(COLOURS, players))
        self._edition = Edition(seed, fonts)
        self._camera = Camera(rng, size, card_px=min(size) / rng.uniform(7, 8.4), tilt_deg=15)
        self._table = tabletop(rng, size, fonts)
        first = rng.uniform(0, math.tau)
        self._seats = [
            Seat(
                colour,
                np.exp(1j * (first + math.tau * n / players)),
                hsv(rng, (10, 28), (0.25, 0.6), (0.3, 0.95)),
                hsv(rng),
            )
            for n, colour in enumerate(self.colours)
        ]
        # Habits: where bids are turned up, how tidy the discards are, and whether won prizes are left face up.
        self._onto_pile, self._fan, self._won_up = rng.random() < 0.25, rng.choice([0, 0, 0.2]), rng.random() < 0.5
        deck, back = Spot(-0.45, 0, False), self._edition.back(None)
        self._pieces = [Piece(back, back, deck)]
        self.rounds: list[Reveal] = []
        self.scores = dict.fromkeys(self.colours, 0)
        hands, pot, t = {colour: list(BIDS) for colour in self.colours}, list[tuple[int, Piece]](), 0.5
        for prize in rng.sample(PRIZES, rounds):
            pot.append((prize, Piece(self._edition.front(Face("prize", prize)), back, deck)))
            self._pieces.append(pot[-1][1])
            t = self._move(
                pot[-1][1], rng.choice(self._seats), t, Spot(0.35 + 0.1 * len(pot) + 0.4j * (len(pot) - 1), 0, True)
            )
            bids = self._choose(hands)
            t = self._play(t, prize, bids, pot)
        self.duration_s = t + 0.5

    def _choose(self, hands: dict[str, list[int]]) -> dict[str, int]:
        """Now and then everyone who can makes the same bid, so that pots carry over."""
        popular = self._rng.choice(hands[self.colours[0]]) if self._rng.random() < 0.2 else None
        bids = {
            colour: popular if popular and popular in hand else self._rng.choice(hand) for colour, hand in hands.items()
        }
        for colour, value in bids.items():
            hands[colour].remove(value)
        return bids

    def _play(self, t: float, prize: int, bids: dict[str, int], pot: list[tuple[int, Piece]]) -> float:
        rng, pieces = self._rng, {}
        pile = {seat: seat.spot(2.6, -0.6 + self._fan * (len(self.rounds) % 4), True) for seat in self._seats}
        place = pile if self._onto_pile else {seat: seat.spot(1.6, 0, True) for seat in self._seats}
        for seat in self._seats:
            front = self._edition.front(Face("bid", bids[seat.colour], seat.colour))
            pieces[seat] = Piece(front, self._edition.back(seat.colour), seat.spot(10, 0, False))
            self._move(pieces[seat], seat, t + rng.uniform(0, 0.4), seat.spot(1.6, 0, False))
        self._pieces += pieces.values()
        gap = rng.choice([0, 0, 0, rng.uniform(0.3, 1.5)])  # all at once, or one after another
        turns = enumerate(rng.sample(self._seats, len(self._seats)))
        t = max(self._move(pieces[seat], seat, t + 1 + n * gap + rng.uniform(0, 0.2), place[seat]) for n, seat in turns)
        self.rounds.append(Reveal(prize, bids, t=t))
        t += rng.choice([0.7, rng.uniform(1, 2)])  # cleared at once, or after a look
        counts = Counter(bids.values())
        if standing := [seat for seat in self._seats if counts[bids[seat.colour]] == 1]:
            winner = (max if sum(value for value, _ in pot) >= 0 else min)(standing, key=lambda seat: bids[seat.colour])
            for value, piece in pot:
                self.scores[winner.colour] += value
                self._move(piece, winner, t, winner.spot(2.6 + rng.uniform(-0.2, 0.2), 0.9, self._won_up))
            pot.clear()
        if not self._onto_pile:
            for seat in self._seats:
                self._move(pieces[seat], seat, t + rng.uniform(0, 0.8), pile[seat])
        return t + rng.uniform(0.6, 1.3)

    def _move(self, piece: Piece, by: Seat, t: float, to: Spot) -> float:
        rng = self._rng
        to = to._replace(at=to.at + complex(rng.gauss(0, 0.03), rng.gauss(0, 0.03)), angle=to.angle + rng.gauss(0, 0.1))
        piece.moves.append(Move(by, t, t + rng.uniform(0.3, 0.5), to))
        return piece.moves[-1].end

    def frames(self, fps: float = 10) -> Iterator[Frame]:
        resting: list[Lying] = []
        still = self._table
        for number in range(math.ceil(self.duration_s * fps)):
            t = number / fps
            held = [piece for piece in self._pieces if any(move.start <= t < move.end for move in piece.moves)]
            order = sorted((piece.lying(t) for piece in self._pieces if piece not in held), key=lambda pair: pair[0])
            # Only what has been put down since the last frame needs drawing, unless something was picked up.
            now = [lying for _, lying in order]
            kept = now[: len(resting)] == resting
            still = lay(still if kept else self._table, self._camera, now[len(resting) :] if kept else now)[0]
            resting = now
            scene = lay(still, self._camera, [piece.lying(t)[1] for piece in held])[0]
            for piece in self._pieces:
                for move in piece.moves:
                    if (beyond := max(move.start - t, t - move.end, 0) / REACH_S) < 1:
                        card = piece.lying(t)[1]
                        self._arm(scene, move.by, complex(card.x, card.y) + move.by.out * (0.2 + 7 * _eased(beyond)))
            yield Frame.from_bgr(t, self._camera.expose(scene))

    def _arm(self, scene: Picture, seat: Seat, tip: complex) -> None:
        limbs = [
            (0.15 * abs(side) + 0.2j * side, 0.9 + 0.16j * side, 0.19, seat.skin) for side in (-1.5, -0.5, 0.5, 1.5)
        ]
        limbs += [(1.05, 1.4, 0.8, seat.skin), (1.4, 2.4, 0.6, seat.skin), (2.4, 12, 0.85, seat.sleeve)]
        for near, far, width, colour in limbs:
            places = tip + seat.out * np.array([near, far, near + 1j * width])
            start, end, side = (
                project(self._camera.view, np.column_stack([places.real, places.imag])).round().astype(int).tolist()
            )
            cv2.line(scene, start, end, colour, round(math.dist(start, side)), cv2.LINE_AA)


def _eased(share: float) -> float:
    share = min(share, 1)
    return share * share * (3 - 2 * share)
