"""Hands as the case files write them."""

from league.models.race import default_yakuman_weights
from rules.presets import PRESETS
from scoring.bill import bill_for
from scoring.hand_value import value_of
from scoring.notation import read_hand
from scoring.shugi import yakuman_multiple
from scoring.winning import WinningHand

WINDS = "ESWN"


def worked_out(case):
    """Every key that a case may expect."""
    rules, seat, honba = PRESETS[case["rules"]].rules, WINDS.index(case["seat"]), case.get("honba", 0)
    melds = "".join(("[{}]" if m["kind"] == "closed_kan" else "({})").format(m["tiles"]) for m in case["melds"])
    tiles = read_hand(f"{case['concealed']}{melds}+{case['win_tile']}", case["dora_indicators"], case["ura_indicators"])
    hand = WinningHand(tiles, case["tsumo"], seat, WINDS.index(case["round"]), honba, frozenset(case["flags"]))
    value = value_of(hand, rules)

    others = {role: WINDS.index(case[role]) for role in ("discarder", "pao", "kan_feeder") if case.get(role)}
    if not case["tsumo"]:
        others.setdefault("discarder", (seat + 1) % 4)
    bill = bill_for(value.as_win(seat, **others), honba, rules)
    return {
        "han": value.han,
        "fu": value.fu,
        "yakuman": yakuman_multiple(value.yakuman, rules),
        "total": bill.value,
        "pays": {wind: paid for wind, paid in zip(WINDS, bill.scores, strict=True) if paid},
        "chips_each": value.chips,
        "shugi": {wind: paid / 1000 for wind, paid in zip(WINDS, bill.shugi, strict=True) if paid},
        "yakuman_points": sum(default_yakuman_weights()[key] for key in bill.yakuman) / 1000,
    }
