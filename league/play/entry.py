"""A game as it is handed in, and as it is read back from its rows or from a revision."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from league.models import Hanchan
from scoring.game import Game, SeatFacts, WonBy, YakumanWin


@dataclass(frozen=True, slots=True)
class Entry:
    players: tuple[int, ...]  # member ids, from the first dealer
    game: Game
    # A game with a gap is refused unless one of these says what to do with it.
    gap_reason: str = ""
    pending: bool = False

    def same_facts(self, other: "Entry") -> bool:
        return (self.players, _comparable(self.game)) == (other.players, _comparable(other.game))

    @property
    def outcome(self) -> frozenset[tuple[int, int | None, int | None]]:
        """Who ended on what, whatever the seats: what two records of one game have in common."""
        seats = zip(self.players, self.game.seats, strict=False)
        return frozenset((player, facts.score, facts.points) for player, facts in seats)


def _comparable(game: Game) -> object:
    """The order of the yakuman, and of the keys within one, says nothing."""
    wins = Counter(replace(win, keys=tuple(sorted(win.keys))) for win in game.yakuman)
    return game.seats, game.sticks, wins


def entry_of(hanchan: Hanchan) -> Entry:
    """Fetch the game with `whole()`."""
    seats = list(hanchan.seats.all())
    facts = tuple(
        SeatFacts(
            score=seat.score,
            points=seat.game_points if seat.score is None else None,
            chips=seat.chips,
            penalty=seat.penalty,
            penalty_reason=seat.penalty_reason,
            busted_by=seat.busted_by,
            yakitori=seat.yakitori,
        )
        for seat in seats
    )
    wins = tuple(
        YakumanWin(seat.wind, tuple(win.keys), WonBy(win.won_by), win.discarder, win.pao)
        for seat in seats
        for win in seat.yakuman.all()
    )
    players = tuple(seat.member_id for seat in seats)
    return Entry(players, Game(facts, hanchan.sticks, wins), hanchan.gap_reason, pending=hanchan.gap != 0)


_BLANK_SEAT = [(name, getattr(SeatFacts(), name)) for name in SeatFacts.__dataclass_fields__]


def entry_to_json(entry: Entry) -> dict[str, Any]:
    return {
        "players": entry.players,
        "seats": [
            {name: value for name, blank in _BLANK_SEAT if (value := getattr(facts, name)) != blank}
            for facts in entry.game.seats
        ],
        "sticks": entry.game.sticks,
        "yakuman": [[win.winner, win.keys, win.won_by, win.discarder, win.pao] for win in entry.game.yakuman],
        "gap_reason": entry.gap_reason,
    }


def entry_from_json(data: dict[str, Any]) -> Entry:
    """The entry in a revision's snapshot."""
    wins = tuple(
        YakumanWin(winner, tuple(keys), WonBy(won_by), discarder, pao)
        for winner, keys, won_by, discarder, pao in data["yakuman"]
    )
    game = Game(tuple(SeatFacts(**facts) for facts in data["seats"]), data["sticks"], wins)
    return Entry(tuple(data["players"]), game, data["gap_reason"], pending=True)
