"""From final scores to places and points."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.choices import BelowZero, LeftoverSticks, NegativeRounding, Rounding, Ties
from rules.numbers import POINT, STICK, TENTH
from rules.values import Rules
from scoring.checks import check_game, gap_of
from scoring.game import Game
from scoring.shugi import shugi_of

_ROUNDS_UP_FROM = {Rounding.UP_FROM_6: 600, Rounding.UP_FROM_5: 500, Rounding.UP: 100, Rounding.DOWN: POINT}


@dataclass(slots=True)
class SeatResult:
    """One player's result with its working, in score units."""

    place: int
    rounded: int | None = None  # the score as it is settled; None without a score
    base: int = 0  # the rounded score less the return, or an old sheet's finished points
    uma: int = 0
    oka: int = 0
    remainder: int = 0  # the rest of what first takes: sticks, rounding, scores counted as 0, a gap
    bust_bonus: int = 0
    yakitori: int = 0
    chip_points: int = 0
    shugi: int = 0
    penalty: int = 0
    race_points: int = 0

    @property
    def game_points(self) -> int:
        return self.base + self.uma + self.oka + self.remainder + self.bust_bonus + self.yakitori

    @property
    def total(self) -> int:
        """Everything that reaches the night's balance."""
        return self.game_points + self.penalty + self.chip_points + self.shugi


def settle(game: Game, rules: Rules) -> tuple[SeatResult, ...]:
    """Settle a game, with any gap that it has.

    >>> from scoring.game import SeatFacts
    >>> game = Game(tuple(SeatFacts(score) for score in (40000, 30000, 20000, 10000)))
    >>> [result.game_points for result in settle(game, Rules())]
    [50000, 10000, -20000, -40000]
    """
    check_game(game, rules)
    if game.scores:
        results = _settle_scores(game, rules)
        _pay_bust_bonus(game, rules, results)
        _pay_yakitori(game, rules, results)
        for win in game.yakuman:
            for result, gain in zip(results, shugi_of(win, rules), strict=True):
                result.shugi += gain
    else:
        places = places_of(game.given_points, Ties.SPLIT)
        results = [SeatResult(place, base=points) for place, points in zip(places, game.given_points, strict=True)]

    for facts, result in zip(game.seats, results, strict=True):
        result.chip_points = facts.chips * rules.chip_value
        result.penalty = facts.penalty
        result.race_points = result.total if rules.chips_and_shugi_in_race else result.game_points + facts.penalty
    return tuple(results)


def places_of(values: Sequence[int], ties: Ties) -> list[int]:
    """
    >>> places_of([30, 20, 30, 20], Ties.SEAT_ORDER), places_of([30, 20, 30, 20], Ties.SPLIT)
    ([1, 3, 2, 4], [1, 3, 1, 3])
    """
    return [
        1 + sum(other > value for other in values) + (values[:seat].count(value) if ties == Ties.SEAT_ORDER else 0)
        for seat, value in enumerate(values)
    ]


def _round_score(score: int, rules: Rules) -> int:
    if rules.rounding == Rounding.NONE:
        return score
    if score < 0 and rules.negative_rounding == NegativeRounding.BY_DIGITS:
        return -_round_score(-score, rules)
    thousands, hundreds = divmod(score, POINT)
    return (thousands + (hundreds >= _ROUNDS_UP_FROM[rules.rounding])) * POINT


def share(amount: int, receivers: int) -> list[int]:
    """Whole tenths of a point, rounded toward minus; spare tenths go one each in seat order.

    >>> share(-20000, 3)
    [-6600, -6700, -6700]
    """
    each, spare = divmod(amount // TENTH, receivers)
    return [(each + (index < spare)) * TENTH for index in range(receivers)]


def _shares(amount: int, receivers: list[SeatResult]) -> list[tuple[SeatResult, int]]:
    return list(zip(receivers, share(amount, len(receivers)), strict=True))


def _in_place(results: list[SeatResult], place: int) -> list[SeatResult]:
    return [result for result in results if result.place == place]


def _settle_scores(game: Game, rules: Rules) -> list[SeatResult]:
    scores = game.scores
    results = []
    for score, place in zip(scores, places_of(scores, rules.ties), strict=True):
        rounded = _round_score(max(score, 0) if rules.below_zero == BelowZero.AS_ZERO else score, rules)
        results.append(SeatResult(place, rounded, base=rounded - rules.return_score))

    uma = rules.floating_uma[sum(score >= rules.return_score for score in scores)] if rules.floating_uma else rules.uma
    for place in {result.place for result in results}:
        tied = _in_place(results, place)
        for result, part in _shares(sum(uma[place - 1 : place - 1 + len(tied)]), tied):
            result.uma = part

    lost = game.sticks * STICK if rules.leftover_sticks == LeftoverSticks.LOST else 0
    others = sum(result.game_points for result in results if result.place != 1)
    first = _in_place(results, 1)
    for result, part in _shares(rules.oka, first):
        result.oka = part
    for result, part in _shares(_round_score(gap_of(game, rules) - lost, rules) - others, first):
        result.remainder = part - result.game_points
    return results


def _pay_bust_bonus(game: Game, rules: Rules, results: list[SeatResult]) -> None:
    for facts, score, payer in zip(game.seats, game.scores, results, strict=True):
        if rules.bust_bonus and rules.is_bust(score):
            payer.bust_bonus -= rules.bust_bonus
            receivers = _in_place(results, 1) if facts.busted_by is None else [results[facts.busted_by]]
            for receiver, part in _shares(rules.bust_bonus, receivers):
                receiver.bust_bonus += part


def _pay_yakitori(game: Game, rules: Rules, results: list[SeatResult]) -> None:
    payers = [result for facts, result in zip(game.seats, results, strict=True) if facts.yakitori]
    winners = [result for facts, result in zip(game.seats, results, strict=True) if not facts.yakitori]
    if payers and winners:
        for payer in payers:
            payer.yakitori = -rules.yakitori
        for winner, part in _shares(rules.yakitori * len(payers), winners):
            winner.yakitori = part
