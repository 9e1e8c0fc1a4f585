"""What the hand form offers: only what the rules allow, each value with what it pays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.utils.translation import pgettext

from league.live.form import TSUMO, limit_hans, value_key
from league.live.keeping import MAX_FINES
from league.live.wording import RESULT_NAMES, han_and_fu, round_name
from league.requests import integer_in
from rules import yakuman
from rules.values import Rules
from scoring.hands import MAX_HAND_CHIPS, most_rons, results_under
from scoring.payments import FU, SEATS, Win, can_occur, fewest_han, limit_name, payments
from scoring.table import Table
from scoring.winning import seat_problem

HAN = (1, 2, 3, 4)
COMMON_FU = 5  # rows of the grid; the rest are folded
USUAL_CHIPS = 15
ONLY_BY = {"tenhou": "tsumo", "chiihou": "tsumo", "renhou": "ron"}


@dataclass(frozen=True, slots=True)
class Value:
    key: str
    name: str
    ron: str  # what it pays, without honba; empty where no such hand exists
    tsumo: str


def form_context(data: QueryDict, table: Table, names: Sequence[str], rules: Rules) -> dict[str, Any]:
    return {
        "round": round_name(table),
        "result": data.get("result"),
        "results": [(result.value, RESULT_NAMES[result]) for result in results_under(rules) if result in RESULT_NAMES],
        "several_winners": most_rons(rules) > 1,
        "is_tsumo": data.get("from") == TSUMO,
        "on_riichi_tile": "on_riichi_tile" in data,
        "players": [_player(data, seat, name) | _values(data, seat, table, rules) for seat, name in enumerate(names)],
        "hans": HAN,
        "fine_counts": range(MAX_FINES + 1),
    }


def _player(data: QueryDict, seat: int, name: str) -> dict[str, Any]:
    roles = ("winner", "from", "riichi", "tenpai", "nagashi", "offender")
    numbers = {field: integer_in(data, f"{field}{seat}") for field in ("pao", "feeder", "chips", "fines")}
    return numbers | {
        "seat": seat,
        "name": name,
        "roles": [role for role in roles if str(seat) in data.getlist(role)],
        "yakuman": data.getlist(f"yakuman{seat}"),
        "chip_counts": range(min(MAX_HAND_CHIPS, max(USUAL_CHIPS, numbers["chips"] or 0)) + 1),
    }


def _values(data: QueryDict, seat: int, table: Table, rules: Rules) -> dict[str, Any]:
    rows = [(fu, [_value(Win(seat, han=han, fu=fu), table, rules) for han in HAN]) for fu in FU]
    chosen = data.get(f"value{seat}")
    return {
        "value": chosen,
        "common": rows[:COMMON_FU],
        "rare": rows[COMMON_FU:],
        "is_rare": any(value.key == chosen for _fu, values in rows[COMMON_FU:] for value in values),
        "limits": [_value(Win(seat, han=han), table, rules) for han in limit_hans(rules)],
        "yakuman_choices": [
            (key, yakuman.name_of(key), ONLY_BY.get(key, ""), key in rules.pao)
            for key in yakuman.NAMES
            if key != "kazoe" and rules.allows_yakuman(key) and not seat_problem(key, is_dealer=seat == table.dealer)
        ],
    }


def _value(win: Win, table: Table, rules: Rules) -> Value:
    def paid(discarder: int | None) -> str:
        if win.han < fewest_han(table.honba, rules) or not can_occur(win.han, win.fu, tsumo=discarder is None):
            return ""
        shares = sorted(set(payments(Win(win.winner, discarder, win.han, win.fu), table.dealer, 0, rules)) - {0})
        if discarder is None and len(shares) == 1:
            return pgettext("live", "%(score)d all") % {"score": shares[0]}
        return "-".join(map(str, shares))

    name = han_and_fu(win) if win.han in HAN else limit_name(win, rules)
    return Value(value_key(win.han, win.fu, rules), name, paid((win.winner + 1) % len(SEATS)), paid(None))
