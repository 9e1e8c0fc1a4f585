"""Seasons full of ties go through the database, and the awards must be those of a plain reading of the rules."""

import random
from fractions import Fraction

import pytest

from league.models import Member
from league.play.games import NewGame, record_games
from league.race.awards import AWARDS
from league.yearend.closing import close_season
from scoring.game import WonBy, YakumanWin
from tests.factories import make_entry, make_members, make_session
from tests.race.helpers import race, set_season

POINTS = (50, 10, -20, -40)  # of the plain scores, by seat
YAKUMAN = {"daisangen": 2, "kazoe": 1, "suuankou_tanki": 3}  # in halves
SEEDS = range(40)


def generate(seed):
    """Few games, all with the same scores, so that equal totals are common."""
    dice = random.Random(seed)
    names = "ABCDEFG"[: dice.randint(4, 7)]
    games = [
        (dice.sample(names, 4), dice.randrange(4), dice.choice([None, *YAKUMAN])) for _ in range(dice.randint(1, 7))
    ]
    settings = {
        "minimum_games": dice.randint(1, 3),
        "most_played": dice.random() < 0.8,
        "win_rate": dice.choice(["above_zero", "top_two"]),
    }
    return names, games, dice.choice(names + "----"), settings


def plain_awards(names, games, stand_in, settings):
    seats = {name: [table.index(name) for table, _, _ in games if name in table] for name in names}
    field = [name for name in names if len(seats[name]) >= settings["minimum_games"] and name != stand_in]
    points = {name: sum(POINTS[seat] for seat in seats[name]) for name in field}
    halves = {name: sum(YAKUMAN[key] for table, at, key in games if key and table[at] == name) for name in field}
    rank = {name: 1 + sum(points[other] > points[name] for other in field) for name in field}

    def best(value):
        return {name for name in field if all(value(name) >= value(other) for other in field)}

    return {
        "first": {name for name in field if rank[name] == 1},
        "second": {name for name in field if rank[name] == 2},
        "third": {name for name in field if rank[name] == 3},
        "booby": {name for name in field if rank[name] > 1 and points[name] == sorted(points.values())[1]},
        "most_played": best(lambda name: len(seats[name])) if settings["most_played"] else set(),
        "yakuman_king": {name for name in best(lambda name: (halves[name], -len(seats[name]))) if halves[name]},
        "best_top_rate": best(lambda name: Fraction(seats[name].count(0), len(seats[name]))),
        "best_win_rate": best(lambda name: Fraction(sum(seat < 2 for seat in seats[name]), len(seats[name]))),
    }


def given_awards():
    result = race(2024)
    return {award.key: {row.name for row in result.rows_of(result.outcome(award).winners)} for award in AWARDS}


@pytest.mark.parametrize("seed", SEEDS)
def test_the_awards_agree_while_open_and_once_frozen(club, seed):
    names, games, stand_in, settings = generated = generate(seed)
    members = dict(zip(names, make_members(*names), strict=True))
    Member.objects.filter(name=stand_in).update(stand_in=True)
    set_season(2024, **settings)
    night = make_session("2024-05-01")
    entries = [
        make_entry([members[name] for name in table], yakuman=[YakumanWin(at, (key,), WonBy.TSUMO)] if key else [])
        for table, at, key in games
    ]
    record_games([NewGame(night, entry) for entry in entries], None)
    assert given_awards() == plain_awards(*generated)
    close_season(2024, None)
    set_season(2024, minimum_games=99)
    assert given_awards() == plain_awards(*generated)


@pytest.mark.parametrize("award", AWARDS, ids=lambda award: award.key)
def test_the_generated_seasons_share_each_award_and_give_it_outright(award):
    counts = {len(plain_awards(*generate(seed))[award.key]) for seed in SEEDS}
    assert {1, 2} <= counts
