"""What holds for every game under any rules."""

from dataclasses import replace
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from rules.choices import BelowZero, Bust, LeftoverSticks, NegativeRounding, Rounding, Ties
from rules.values import Rules
from scoring.game import SeatFacts, WonBy, YakumanWin
from scoring.settlement import settle
from tests.factories import make_game

HANDS = [("kokushi",), ("kazoe",), ("daisangen", "tsuuiisou"), ("daisuushii", "suukantsu", "suuankou_tanki")]


def hundreds(low, high):
    return st.integers(low, high).map(lambda count: 100 * count)


def summing_to(total, values, players):
    return st.lists(values, min_size=players - 1, max_size=players - 1).map(lambda some: [*some, total - sum(some)])


@st.composite
def any_rules(draw):
    players, start, bust = draw(st.sampled_from([3, 4])), draw(hundreds(200, 350)), draw(st.sampled_from(Bust))
    uma = summing_to(0, hundreds(-300, 300), players).map(lambda row: tuple(sorted(row, reverse=True)))
    return Rules(
        players=players,
        start_score=start,
        return_score=start + draw(hundreds(0, 50)),
        uma=draw(uma),
        floating_uma=draw(st.just(()) | st.tuples(*[uma] * (players + 1))),
        rounding=draw(st.sampled_from(Rounding)),
        negative_rounding=draw(st.sampled_from(NegativeRounding)),
        below_zero=draw(st.sampled_from(BelowZero)),
        ties=draw(st.sampled_from(Ties)),
        bust=bust,
        bust_bonus=0 if bust == Bust.PLAY_ON else draw(hundreds(0, 200)),
        **{name: draw(hundreds(0, 200)) for name in ("yakitori", "shugi_ron", "shugi_tsumo")},
        **{name: draw(st.booleans()) for name in ("shugi_multiplies", "kazoe_pays_shugi", "double_yakuman")},
    )


@st.composite
def games(draw):
    rules, sticks = draw(any_rules()), draw(st.integers(0, 3))
    score = hundreds(-200, 700) | st.sampled_from([0, rules.start_score, rules.return_score])  # ties are common
    scores = draw(summing_to(rules.table_total - 1000 * sticks, score, rules.players))
    winner, *others = draw(st.permutations(range(rules.players)))
    discarder, pao = (draw(st.none() | st.sampled_from(others)) for _ in range(2))
    win = YakumanWin(
        winner, draw(st.sampled_from(HANDS)), WonBy.TSUMO if discarder is None else WonBy.RON, discarder, pao
    )
    seats = [
        SeatFacts(
            score,
            yakitori=seat != winner and draw(st.booleans()),
            busted_by=winner if score < 0 and seat != winner and draw(st.booleans()) else None,
        )
        for seat, score in enumerate(scores)
    ]
    return make_game(seats, sticks, [win]), rules


@given(games())
def test_game_points_are_whole_tenths_and_sum_to_zero(table):
    points = [result.game_points for result in settle(*table)]
    assert sum(points) == 0
    assert not any(each % 100 for each in points)


@given(games())
def test_lost_sticks_are_all_that_is_missing(table):
    game, rules = table
    results = settle(game, replace(rules, leftover_sticks=LeftoverSticks.LOST))
    assert sum(result.game_points for result in results) == -1000 * game.sticks


@given(games())
def test_a_higher_score_never_places_lower(table):
    places = [result.place for result in settle(*table)]
    for (score, place), (other_score, other_place) in permutations(zip(table[0].scores, places, strict=True), 2):
        assert score <= other_score or place < other_place


@given(games())
def test_shugi_sums_to_zero_and_only_the_winner_gains(table):
    shugi = [result.shugi for result in settle(*table)]
    assert sum(shugi) == 0
    assert {seat for seat, gain in enumerate(shugi) if gain > 0} <= {table[0].yakuman[0].winner}
