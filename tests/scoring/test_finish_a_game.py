"""The facts that a game's hands add up to."""

import pytest

from rules.choices import Bust, Chombo, Nagashi
from rules.refusal import Refusal
from rules.values import Rules
from scoring.game import WonBy, YakumanWin
from scoring.hands import Hand, Result
from scoring.outcome import game_of, replay
from scoring.payments import Win


def won(*wins, **more):
    return Hand(Result.TSUMO if wins[0].discarder is None else Result.RON, wins, **more)


def facts(name, hands, **rules):
    return [getattr(seat, name) for seat in game_of(hands, Rules(**rules)).seats]


def test_the_history_has_each_hands_table_and_changes():
    steps = replay([Hand(Result.EXHAUSTIVE, riichi=(1,), tenpai=(1,)), won(Win(2, 3, han=1))], Rules())
    assert [(step.before.round, step.before.honba, step.changes) for step in steps] == [
        (0, 0, (-1000, 2000, -1000, -1000)),
        (1, 1, (0, 0, 2300, -1300)),
    ]


def test_the_discarder_pays_the_chips_or_else_everyone_and_a_yakuman_has_none():
    wins = (
        Win(1, 2, han=2, chips=2),
        Win(3, han=2, chips=1),
        Win(0, yakuman=("kokushi",), chips=5),
        Win(0, 1, 13, chips=7),
    )
    assert facts("chips", map(won, wins), chips=True, shugi_tsumo_chips=5, kazoe_pays_shugi=True) == [-1, 1, -3, 3]


def test_a_counted_yakuman_that_pays_no_shugi_keeps_its_chips():
    assert facts("chips", [won(Win(0, 1, 13, chips=7))], chips=True) == [7, -7, 0, 0]


@pytest.mark.parametrize(
    ("win", "rules", "logged"),
    [
        (Win(1, 2, han=13), {}, [YakumanWin(1, ("kazoe",), WonBy.RON, 2)]),
        (Win(1, 2, han=13), {"kazoe": False}, []),
        (Win(1, yakuman=("daisangen",), pao=3), {}, [YakumanWin(1, ("daisangen",), pao=3)]),
        (Win(1, yakuman=("suukantsu",), pao=3), {}, [YakumanWin(1, ("suukantsu",))]),
    ],
)
def test_the_yakuman_log_follows_the_rules(win, rules, logged):
    assert list(game_of([won(win)], Rules(**rules)).yakuman) == logged


def test_the_first_winner_in_turn_busts_the_discarder():
    assert facts("busted_by", [won(Win(1, 2, han=8), Win(3, 2, han=6))]) == [None, None, 3, None]


def test_nobody_busts_a_player_who_plays_on_or_goes_out_on_their_own_stick():
    assert facts("busted_by", [won(Win(1, 2, han=13))], bust=Bust.PLAY_ON) == [None] * 4
    hands = [won(Win(0, 2, han=8)), won(Win(1, 3, han=1), riichi=(2,))]
    assert facts("score", hands, bust=Bust.ZERO_OR_BELOW)[2] == 0
    assert facts("busted_by", hands, bust=Bust.ZERO_OR_BELOW) == [None] * 4


@pytest.mark.parametrize(("nagashi", "marked"), [(Nagashi.WIN, False), (Nagashi.DRAW, True)])
def test_yakitori_is_whoever_won_no_hand(nagashi, marked):
    hands = [won(Win(0, 2, han=1)), Hand(Result.NAGASHI, nagashi=(3,))]
    assert facts("yakitori", hands, yakitori=5000, nagashi=nagashi) == [False, True, True, marked]


def test_each_chombo_is_a_penalty_only_where_it_is_not_paid_at_the_table():
    hands = [Hand(Result.CHOMBO, offender=2)] * 2
    assert facts("penalty", hands, chombo=Chombo.PENALTY) == [0, 0, -40000, 0]
    assert [bool(reason) for reason in facts("penalty_reason", hands, chombo=Chombo.PENALTY)] == [0, 0, 1, 0]
    assert facts("penalty", hands) == [0] * 4


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        (won(Win(1, 2, yakuman=("kokushi", "daisangen"))), "No hand can hold both"),
        (won(Win(1, 2, yakuman=("renhou",))), "These rules have no"),
        (won(Win(1, yakuman=("tenhou",))), "only for the dealer"),
        (won(Win(0, yakuman=("chiihou",))), "not for the dealer"),
        (won(Win(1, han=1, fu=110)), "1 han and 110 fu"),
        (won(Win(1, 2, han=1, chips=-1)), "from 0 to 99"),
        (Hand(Result.EXHAUSTIVE, fines=(0,) * 100), "Leftover sticks"),
    ],
)
def test_a_hand_that_could_not_be_saved_is_refused_at_once(hand, message):
    with pytest.raises(Refusal, match=message):
        replay([hand], Rules(chips=True))
