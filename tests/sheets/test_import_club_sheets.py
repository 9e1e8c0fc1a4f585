"""Sheets as clubs keep them and spreadsheets save them."""

import json
from itertools import product

import pytest

from tests.factories import CASES
from tests.sheets.commands import as_bytes, game, import_sheet, points, refusal_of, standings

pytestmark = pytest.mark.usefixtures("club")

SHEETS = CASES / "sheets"
EXPECTED = json.loads((SHEETS / "expected.json").read_text(encoding="utf-8"))
CLEAN = (SHEETS / "clean.csv").read_text(encoding="utf-8")
SAVED_AS = {
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons and a mark": CLEAN.replace(",", ";").encode("utf-8-sig"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "a title and a total": f"成績表\n\n{CLEAN},,,\n合計,,,,1200000\n",
    "spaces": CLEAN.replace(",", " , "),
}
REFUSED = {
    "day_or_month.csv": "Row 2: the date “04/05/2025” could be 2025-04-05 or 2025-05-04",
    "no_such_date.csv": "Row 6: date: “2025-02-30” is not a date",
    "not_a_number.csv": "Row 7: score: “3OOOO” is not a number",
    "not_hundreds.csv": "Row 6: 2025-04-05, game 2: The score 40,050 is not a multiple of 100",
    "player_twice.csv": "Row 8: player: 佐藤 appears twice",
    "sum_1000_over.csv": "Row 6: 2025-04-05, game 2: The scores are 1,000 over",
    "three_rows.csv": "Row 6: 2025-04-05, game 2: These rules need 4 players, but the game has 3",
}


def totals():
    return {row["player"]: {"games": row["games"], "points": row["points"]} for row in standings()}


@pytest.mark.parametrize("name", sorted(path.name for path in SHEETS.glob("*.*") if path.suffix != ".json"))
def test_a_sheet_gives_its_totals_with_no_flags(name):
    import_sheet((SHEETS / name).read_bytes())
    assert totals() == EXPECTED


@pytest.mark.parametrize("way", SAVED_AS)
def test_it_does_not_matter_how_the_sheet_was_saved(way):
    import_sheet(SAVED_AS[way])
    assert totals() == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *product(("utf-8", "utf-8-sig", "utf-16", "cp932"), ("髙橋", "山﨑", "ｻﾄｳ", "佐藤", "ﾟДﾟ")),
        ("utf-8-sig", "𠮷田"),
        ("cp1252", "José"),
    ],
)
def test_one_name_among_plain_letters_is_not_garbled(encoding, name):
    import_sheet(as_bytes(game(player=(name, "Ann", "Joe", "Max"))).decode().encode(encoding))
    assert points()[name] == 50


@pytest.mark.parametrize("name", sorted(path.name for path in (SHEETS / "refused").iterdir()))
def test_a_faulty_sheet_is_refused_with_its_row_and_cause(name):
    assert REFUSED[name] in refusal_of((SHEETS / "refused" / name).read_bytes())
