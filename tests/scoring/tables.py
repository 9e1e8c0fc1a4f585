"""Replaying a game that is written hand by hand, with seats from 1."""

from dataclasses import replace

from rules.choices import Length
from rules.presets import PRESETS
from scoring.hands import Hand, Result
from scoring.payments import Win
from scoring.settlement import settle
from scoring.table import Table, after
from tests.factories import make_game

ROUNDS = [f"{wind}{number}" for wind in "ESW" for number in "1234"]


def rules_of(case):
    return replace(PRESETS[case["rules"]].rules, length=Length(case["length"]))


def win_of(data):
    seats = {name: data[name] - 1 for name in ("winner", "discarder", "pao", "kan_feeder") if data.get(name)}
    return Win(han=data.get("han", 0), fu=data.get("fu", 30), yakuman=tuple(data.get("yakuman", ())), **seats)


def hand_of(data):
    seats = {name: tuple(seat - 1 for seat in data.get(name, ())) for name in ("riichi", "fines", "tenpai", "nagashi")}
    offender = data["offender"] - 1 if "offender" in data else None
    return Hand(Result(data["result"]), tuple(map(win_of, data.get("wins", ()))), offender=offender, **seats)


def replay(case):
    """What the case says after each hand and at the end, and what happened in its place."""
    rules, table = rules_of(case), Table.start(rules_of(case))
    if start := case.get("start"):
        table = Table(tuple(start["scores"]), ROUNDS.index(start["round"]), start["honba"], start["sticks"])
    expected, found = [], []
    for hand in case["hands"]:
        table = after(table, hand_of(hand), rules)
        state = {"round": ROUNDS[table.round], "scores": list(table.scores)}
        expected.append(hand["after"])
        found.append({name: state[name] if name in state else getattr(table, name) for name in hand["after"]})
    if "points" in case:
        expected.append([round(points * 1000) for points in case["points"]])
        found.append([result.game_points for result in settle(make_game(table.scores, table.sticks), rules)])
    return expected, found
