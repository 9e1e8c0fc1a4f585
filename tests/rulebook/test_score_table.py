from dataclasses import astuple

import pytest

from league.rulebook.score_table import fu_tables, limit_rows
from rules.presets import PRESETS


@pytest.mark.parametrize(
    ("key", "winner", "han", "fu", "expected"),
    [
        ("dame", "Non-dealer", 1, 20, ("", "", "")),
        ("dame", "Non-dealer", 2, 20, ("", "400/700", "")),
        ("dame", "Non-dealer", 2, 25, ("1,600", "", "")),
        ("dame", "Non-dealer", 1, 30, ("1,000", "300/500", "")),
        ("dame", "Non-dealer", 4, 30, ("7,700", "2,000/3,900", "")),
        ("dame", "Non-dealer", 3, 70, ("8,000", "2,000/4,000", "Mangan")),
        ("dame", "Dealer", 3, 60, ("11,600", "3,900 all", "")),
        ("dame", "Dealer", 2, 110, ("10,600", "3,600 all", "")),
        ("kandaimae", "Non-dealer", 4, 30, ("8,000", "2,000/4,000", "Mangan")),
        ("kandaimae", "Dealer", 4, 25, ("9,600", "3,200 all", "")),
    ],
)
def test_a_cell_holds_the_known_value(key, winner, han, fu, expected):
    rows = dict(dict(fu_tables(PRESETS[key].rules))[winner])
    assert astuple(rows[fu][han - 1]) == expected


def limits(key):
    return [(name, han, *(cell.ron for cell in cells)) for name, han, cells in limit_rows(PRESETS[key].rules)]


def test_the_limits_follow_the_rules():
    assert limits("dame") == [
        ("Mangan", "5 han", "8,000", "12,000"),
        ("Haneman", "6–7 han", "12,000", "18,000"),
        ("Baiman", "8–10 han", "16,000", "24,000"),
        ("Sanbaiman", "11–12 han", "24,000", "36,000"),
        ("Counted Yakuman", "13 han or more", "32,000", "48,000"),
        ("Yakuman", "", "32,000", "48,000"),
    ]
    assert limits("kandaimae")[3:] == [("Sanbaiman", "11 han or more", "24,000", "36,000"), limits("dame")[-1]]


def test_the_page_shows_the_table_of_its_own_rules(as_member):
    cell = "<b>7,700</b>2,000/3,900"
    assert [as_member.get(f"/rules/{key}/").text.count(cell) for key in ("dame", "kandaimae")] == [2, 0]
