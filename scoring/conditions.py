"""What each player needs in the last hand: the cheapest win that gains each place above theirs."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from rules.choices import Ties
from rules.values import Rules
from scoring.payments import FU, LIMITS, SEATS, Win, basic_points, can_occur, fewest_han
from scoring.settlement import places_of
from scoring.table import Table, paid_for, with_stakes

# One hand can hold all four, and no hand is worth more.
_STACKABLE = ("tsuuiisou", "suukantsu", "daisuushii", "suuankou_tanki")


@dataclass(frozen=True, slots=True)
class Need:
    discarder: int | None  # None for a tsumo
    win: Win | None  # None where no hand is enough
    any_hand: bool


@dataclass(frozen=True, slots=True)
class Condition:
    seat: int
    place: int  # the win gains this place, or a better one
    rival: int  # who holds it now
    rons: tuple[Need, ...]  # off each of the other two
    direct: Need
    tsumo: Need


def conditions(table: Table, rules: Rules, stakes: Sequence[int] = ()) -> list[Condition]:
    """From the second player down, the nearest place first. `stakes` has a seat for each stick put in during the hand.

    >>> second = conditions(Table((30000, 33000, 20000, 17000), round=7), Rules())[0]
    >>> second.seat, second.place, second.direct.win.han, second.direct.win.fu
    (0, 1, 2, 25)
    """
    table = with_stakes(table, stakes)
    places = places_of(table.scores, rules.ties)
    order = sorted(SEATS, key=places_of(table.scores, Ties.SEAT_ORDER).__getitem__)
    ladders = {tsumo: _ladder(table.honba, rules, tsumo=tsumo) for tsumo in (False, True)}

    def need(seat: int, place: int, discarder: int | None) -> Need:
        def won(value: Win) -> Win:
            return replace(value, winner=seat, discarder=discarder)

        def gains_the_place(value: Win) -> bool:
            return places_of(paid_for(table, [won(value)], rules).scores, rules.ties)[seat] <= place

        ladder = ladders[discarder is None]
        step = bisect_left(ladder, True, key=gains_the_place)
        return Need(discarder, won(ladder[step]) if step < len(ladder) else None, any_hand=step == 0)

    def condition(seat: int, place: int) -> Condition:
        rival = order[place - 1]
        rons = tuple(need(seat, place, other) for other in order if other not in (seat, rival))
        return Condition(seat, place, rival, rons, need(seat, place, rival), need(seat, place, None))

    return [condition(seat, place) for seat in order for place in range(places[seat] - 1, 0, -1)]


def _ladder(honba: int, rules: Rules, *, tsumo: bool) -> list[Win]:
    """One hand of each value that the rules allow, the cheapest first."""
    hans = range(fewest_han(honba, rules), 5)
    values = [
        *(Win(0, han=han, fu=fu) for han in hans for fu in FU if can_occur(han, fu, tsumo=tsumo)),
        *(Win(0, han=han) for han, _points, _name in LIMITS),
        *(Win(0, yakuman=keys) for count in range(len(_STACKABLE)) for keys in combinations(_STACKABLE, count + 1)),
    ]
    by_points = {basic_points(value, rules): value for value in values}
    return [by_points[points] for points in sorted(by_points)]
