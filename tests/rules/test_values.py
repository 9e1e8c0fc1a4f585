import json

import pytest

from rules.presets import PRESETS
from rules.values import ImpossibleRules, Rules

EVEN = [0, 0, 0, 0]


@pytest.mark.parametrize(
    ("settings", "blamed"),
    [
        ({"players": 5}, "players"),
        ({"players": 3}, "uma"),
        ({"start_score": 25050}, "start_score"),
        ({"start_score": -100}, "start_score"),
        ({"return_score": 24900}, "return_score"),
        ({"uma": [20000, 10000, -10000, -10000]}, "uma"),
        ({"uma": [10000, 20000, -10000, -20000]}, "uma"),
        ({"uma": [50, 0, 0, -50]}, "uma"),
        ({"floating_uma": [EVEN] * 4}, "floating_uma"),
        ({"floating_uma": [EVEN] * 4 + [[1000, 0, 0, 0]]}, "floating_uma"),
        ({"bust": "play_on", "bust_bonus": 10000}, "bust_bonus"),
        ({"yakitori": -1000}, "yakitori"),
        ({"shugi_tsumo_chips": 5}, "shugi_tsumo_chips"),
        ({"rate": 100001}, "rate"),
        ({"play_unit": "ペ" * 21}, "play_unit"),
        ({"pao": ["kokushi"]}, "pao"),
        ({"no_such_setting": 1}, "no_such_setting"),
        ({"rounding": "sideways"}, "rounding"),
        ({"start_score": 25000.0}, "start_score"),
        ({"rate": True}, "rate"),
        ({"chips": "yes"}, "chips"),
        ({"uma": 20}, "uma"),
    ],
)
def test_impossible_rules_name_the_setting(settings, blamed):
    with pytest.raises(ImpossibleRules) as refused:
        Rules.from_dict(settings)
    assert list(refused.value.problems) == [blamed]


def test_a_missing_setting_reads_its_default_and_zero_stays_zero():
    rules = Rules.from_dict({"uma": EVEN, "start_score": 0})
    assert (rules.uma, rules.start_score, rules.return_score) == ((0, 0, 0, 0), 0, 30000)


@pytest.mark.parametrize("key", PRESETS)
def test_rules_come_back_from_json_unchanged(key):
    rules = PRESETS[key].rules
    assert Rules.from_dict(json.loads(json.dumps(rules.as_dict()))) == rules
