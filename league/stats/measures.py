"""The measures of a member's page and of the rankings."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from league.models import Season
from league.race.ranking import Value
from league.race.wording import write_ratio
from league.stats.figures import Figures
from league.stats.period import Period
from rules.numbers import POINT, in_points, write_number, write_points
from scoring.game import wind_name


def _rounded(value: Value, step: str) -> Decimal:
    return Decimal(write_ratio(value.numerator, value.denominator, step))


def as_whole(value: Value) -> str:
    return write_number(_rounded(value, "1"))


def as_signed(value: Value) -> str:
    return write_number(int(value), plus=True)


def as_points(value: Value) -> str:
    return write_points(int(value))


def as_plain_points(value: Value) -> str:
    return write_number(in_points(int(value)))


def as_average_points(value: Value) -> str:
    """
    >>> as_average_points(Fraction(-12250)), as_average_points(Fraction(-100, 3))
    ('−12.3', '0.0')
    """
    return write_number(_rounded(Fraction(value, POINT), "0.1"), plus=True)


def as_place(value: Value) -> str:
    return str(_rounded(value, "0.01"))


def as_percent(value: Value) -> str:
    return f"{_rounded(100 * value, '0.1')}%"


@dataclass(frozen=True, slots=True)
class Measure:
    key: str
    name: str
    definition: str
    write: Callable[[Value], str]
    figure: str
    per: str | None = None  # the figure that it is divided by
    higher_first: bool = True
    basis: str = "games"  # the games that a ranking's minimum counts

    @property
    def needs(self) -> set[str]:
        return {self.figure, self.per or self.basis, self.basis}

    def of(self, figures: Figures) -> Value | None:
        """Exact. None where the member has no game that says."""
        if not figures[self.per or self.basis]:
            return None
        total = figures.get(self.figure, 0)
        return Fraction(total, figures[self.per]) if self.per else total

    def sample(self, figures: Figures) -> str:
        """How many games the value rests on."""
        facts = {"count": figures.get(self.figure), "games": figures[self.per or self.basis]}
        if self.write is as_percent:
            return _("%(count)d of %(games)d hanchan") % facts
        return pgettext("stats", "%(games)d hanchan") % facts


@dataclass(frozen=True, slots=True)
class Group:
    key: str
    name: str
    measures: list[Measure]


def groups_of(period: Period) -> list[Group]:
    return [
        Group("results", pgettext("stats", "Results"), _results()),
        Group("places", pgettext("stats", "Places"), _places(period)),
        Group("rates", pgettext("stats", "Rates"), _rates(period)),
        Group("scores", pgettext("stats", "Scores"), _scores()),
        Group("streaks", pgettext("stats", "Streaks"), _streaks()),
        Group("seats", pgettext("stats", "By seat"), _seats(period)),
        Group("extras", pgettext("stats", "Chips and yakuman"), _extras()),
    ]


def measures_of(period: Period) -> dict[str, Measure]:
    return {measure.key: measure for group in groups_of(period) for measure in group.measures}


def _rate(key: str, name: str, definition: str, figure: str, higher_first: bool = True) -> Measure:
    return Measure(key, name, definition, as_percent, figure, "games", higher_first)


def _total(key: str, name: str, definition: str, write: Callable[[Value], str] = as_whole) -> Measure:
    return Measure(key, name, definition, write, key)


def _results() -> list[Measure]:
    total = _("With penalties, and with chips and shugi where the rules count them.")
    average = _("Total points ÷ games.")
    place = _("The sum of places ÷ games. Lower is better.")
    return [
        _total("points", pgettext("stats", "Total points"), total, as_points),
        Measure("average_points", pgettext("stats", "Average points"), average, as_average_points, "points", "games"),
        Measure("average_place", pgettext("stats", "Average place"), place, as_place, "places", "games", False),
        _total("games", pgettext("stats", "Games"), _("Hanchan played, without voided or pending ones.")),
    ]


def _places(period: Period) -> list[Measure]:
    return [
        _rate("top_rate", _("Top rate"), _("Share of games placed first."), "place_1"),
        _rate("second_rate", _("Second-place rate"), _("Share of games placed second."), "place_2"),
        _rate("third_rate", _("Third-place rate"), _("Share of games placed third."), "place_3", False),
        _rate("fourth_rate", _("Fourth-place rate"), _("Share of games placed fourth."), "place_4", False),
    ][: period.players]


def _rates(period: Period) -> list[Measure]:
    top_two = _("Share of games placed first or second.")
    win = top_two if period.season.win_rate == Season.WinRate.TOP_TWO else _("Share of games with game points above 0.")
    bust = _("Share of games with scores that ended in a bust.")
    return [
        _rate("top_two_rate", _("Top-two rate"), top_two, "top_two"),
        _rate("last_avoidance", _("Last avoidance"), _("Share of games not placed last."), "not_last"),
        _rate("win_rate", _("Win rate"), win, "wins"),
        Measure("bust_rate", _("Bust rate"), bust, as_percent, "busts", "scored", False, "scored"),
    ]


def _scores() -> list[Measure]:
    best, worst = _("The highest final score in one game."), _("The lowest final score in one game.")
    average = _("Final scores ÷ games with scores.")
    return [
        Measure("best_score", _("Best score"), best, as_whole, "best_score", basis="scored"),
        Measure("worst_score", _("Worst score"), worst, as_whole, "worst_score", higher_first=False, basis="scored"),
        Measure("average_score", _("Average score"), average, as_whole, "scores", "scored", basis="scored"),
    ]


def _streaks() -> list[Measure]:
    return [
        _total("top_streak", _("Top streak"), _("Most games in a row placed first.")),
        _total("top_two_streak", _("Top-two streak"), _("Most games in a row placed first or second.")),
        _total("not_last_streak", _("No-last streak"), _("Most games in a row not placed last.")),
        _total("last_streak", _("Last-place streak"), _("Most games in a row placed last.")),
    ]


def _seats(period: Period) -> list[Measure]:
    return [
        Measure(
            f"{key}_place",
            _("Average place from %(wind)s") % {"wind": wind_name(wind)},
            _("Over the games with scores that are known to have begun in this seat. East deals first."),
            as_place,
            f"places_at_{wind}",
            f"games_at_{wind}",
            higher_first=False,
            basis="seated",
        )
        for wind, key in enumerate(("east", "south", "west", "north")[: period.players])
    ]


def _extras() -> list[Measure]:
    chips = _("Chips won less chips paid, in games and at the end of a night.")
    shugi = _("Yakuman shugi received less shugi paid, in pt.")
    weighed = _("Each yakuman by its weight in the season’s settings.")
    return [
        _total("chips", pgettext("stats", "Chips"), chips, as_signed),
        _total("shugi", pgettext("stats", "Shugi"), shugi, as_points),
        _total("yakuman", pgettext("stats", "Yakuman"), _("Yakuman hands won. A double counts once.")),
        _total("yakuman_points", _("Yakuman points"), weighed, as_plain_points),
    ]
