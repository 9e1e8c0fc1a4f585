"""A settlement's working, line by line, as the form and the game's page show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rules.numbers import POINT, write_number
from rules.values import Rules
from scoring.game import Game
from scoring.hints import yakuman_hints
from scoring.settlement import SeatResult


@dataclass(frozen=True)
class Line:
    label: str
    values: Sequence[int]
    is_score: bool = False
    is_total: bool = False


@dataclass(frozen=True)
class Working:
    lines: list[Line]
    tenths: bool
    has_remainder: bool


def working_of(game: Game, results: Sequence[SeatResult], rules: Rules) -> Working:
    lines = list(_lines(game, results, rules))
    tenths = any(value % POINT for line in lines if not line.is_score for value in line.values)
    return Working(lines, tenths, any(result.remainder for result in results))


def _lines(game: Game, results: Sequence[SeatResult], rules: Rules) -> Iterator[Line]:
    def each(part: str) -> list[int]:
        return [getattr(result, part) for result in results]

    def those_used(**labels: str) -> list[Line]:
        return [Line(label, each(part)) for part, label in labels.items() if any(each(part))]

    if game.scores:
        yield Line(_("Score"), game.scores, is_score=True)
        if each("rounded") != list(game.scores):
            yield Line(_("Rounded"), each("rounded"), is_score=True)
        yield Line(_("Less %(return)s") % {"return": write_number(rules.return_score)}, each("base"))
    yield from those_used(
        uma=_("Uma"), oka=_("Oka"), remainder=_("Remainder"), bust_bonus=_("Bust bonus"), yakitori=_("Yakitori")
    )
    yield Line(_("Game points"), each("game_points"), is_total=True)
    if beside := those_used(penalty=_("Penalty"), chip_points=_("Chips"), shugi=_("Shugi")):
        yield from beside
        yield Line(_("Total"), each("total"), is_total=True)
        if each("race_points") != each("total"):
            yield Line(_("In the race"), each("race_points"))


def hints_for(game: Game, rules: Rules) -> Iterator[str]:
    for win in game.yakuman:
        yield from yakuman_hints(win, rules)
