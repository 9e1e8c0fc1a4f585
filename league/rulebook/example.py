"""One made-up game, settled step by step, to show what a set of rules does."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.numbers import in_points, write_number, write_points
from rules.values import Rules
from scoring.game import Game, SeatFacts, WonBy, YakumanWin
from scoring.settlement import settle


@dataclass(frozen=True)
class Line:
    label: str
    figures: list[str]
    is_total: bool = False


@dataclass(frozen=True)
class Example:
    places: list[int]
    lines: list[Line]
    notes: list[str]


def _example_game(rules: Rules) -> Game:
    """Its hundreds tell the ways of rounding apart, and its last player is below zero."""
    middle = (rules.start_score + 3_500, rules.start_score - 6_900)
    others = [*middle[: rules.players - 2], -1_600]
    scores = sorted([rules.table_total - sum(others), *others], reverse=True)
    last = rules.players - 1
    chips = {0: 3, last: -3} if rules.chips else {}
    seats = tuple(
        SeatFacts(score, chips=chips.get(seat, 0), yakitori=seat == last) for seat, score in enumerate(scores)
    )
    return Game(seats, yakuman=(YakumanWin(0, ("kokushi",), WonBy.RON, discarder=last),))


def worked_example(rules: Rules) -> Example:
    game = _example_game(rules)
    results = settle(game, rules)

    def step(label: str, name: str, is_total: bool = False) -> list[Line]:
        amounts = [getattr(result, name) for result in results]
        return [Line(label, list(map(write_points, amounts)), is_total)] if is_total or any(amounts) else []

    lines = [Line(pgettext("example", "Score"), list(map(write_number, game.scores)))]
    if (rounded := tuple(result.rounded or 0 for result in results)) != game.scores:
        lines.append(Line(pgettext("example", "Counted as"), list(map(write_number, rounded))))
    lines += [
        *step(pgettext("example", "Less the return"), "base"),
        *step(_("Uma"), "uma"),
        *step(_("Oka"), "oka"),
        *step(pgettext("example", "Remainder"), "remainder"),
        *step(_("Bust bonus"), "bust_bonus"),
        *step(_("Yakitori"), "yakitori"),
        *step(_("Game points"), "game_points", is_total=True),
        *step(_("Chips"), "chip_points"),
        *step(_("Shugi"), "shugi"),
        *step(pgettext("beside game points", "Race points"), "race_points", is_total=True),
    ]
    if rules.rate:
        balances = [write_number(in_points(rules.balance_of(result.total)), plus=True) for result in results]
        lines.append(Line(f"{_('Balance')} {rules.play_unit}".strip(), balances, is_total=True))
    notes = (
        (results[0].shugi, _("First won a yakuman by ron from last.")),
        (rules.chips, _("First won 3 chips from last.")),
        (rules.yakitori, _("Last won no hand.")),
    )
    return Example([result.place for result in results], lines, [note for applies, note in notes if applies])
