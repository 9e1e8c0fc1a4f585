from dataclasses import fields
from enum import StrEnum

import pytest

from league.rulebook.catalogue import GROUPS, SETTINGS
from league.rulebook.example import worked_example
from rules.presets import PRESETS
from rules.values import Rules


def test_every_setting_is_listed_once():
    listed = [setting.name for group in GROUPS for setting in group.settings]
    assert sorted(listed) == sorted(field.name for field in fields(Rules))


def test_every_choice_has_a_label():
    for name, value in Rules().as_dict().items():
        if isinstance(value, StrEnum):
            assert set(SETTINGS[name].kind.labels) == set(type(value))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("start_score", "25,000"),
        ("uma", "+20 +10 −10 −20"),
        ("floating_uma", "None"),
        ("rounding", "Up from 600 (五捨六入)"),
        ("shugi_ron", "20 pt"),
        ("renhou", "Yes"),
        ("pao", "Big Three Dragons / Big Four Winds / Four Kans"),
    ],
)
def test_a_value_is_shown_in_players_words(name, shown):
    assert SETTINGS[name].show(PRESETS["dame"].rules) == shown


def figures(key):
    return {line.label: line.figures for line in worked_example(PRESETS[key].rules).lines}


def test_the_example_works_through_to_the_balance():
    lines = figures("dame")
    assert lines["Score"] == ["55,000", "28,500", "18,100", "−1,600"]
    assert lines["Game points"] == ["+66", "+8", "−22", "−52"]
    assert lines["Shugi"] == ["+20", "0", "0", "−20"]
    assert lines["Balance ペリカ"] == ["+4,300", "+400", "−1,100", "−3,600"]


def test_the_example_leaves_out_what_the_rules_lack():
    assert list(figures("sanma")) == ["Score", "Less the return", "Uma", "Oka", "Game points", "Race points"]
