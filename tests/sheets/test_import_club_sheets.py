"""Sheets as clubs keep them and spreadsheets save them."""

import json
from datetime import timedelta
from itertools import product

import pytest

from league.models import Hanchan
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


NIGHTS = ["2025-12-30", "2025-12-30", "2025-12-31", "2026-01-03"]
PLAYERS, SCORES = "佐藤,鈴木,田中,伊藤", "400,300,200,100"


@pytest.mark.parametrize(
    ("header", "dates"),
    [
        ("年,月,日", ("2025,12,30", "2025,12,30", "2025,12,31", "2026,1,3")),
        ("年,月,日", ("令和7年,１２月,30日", ",,", ",,31日", "令和8年,1月,3日")),
        ("Day,Month,Year", ("30,12,2025", ",,", "31,12,", "3,1,2026")),
        ("2025年度\n月,日", ("12,30", ",", ",31", "1,3")),
        ("年度,月,日付", ("2025,12,2025/12/30", "2025,12,", "2025,12,2025/12/31", "2025,1,2026/1/3")),
    ],
)
def test_a_date_may_be_in_parts_or_have_them_beside_it(header, dates):
    import_sheet(f"{header},{PLAYERS}\n" + "".join(f"{date},{SCORES}\n" for date in dates))
    assert [str(game.session.date) for game in Hanchan.objects.order_by("pk")] == NIGHTS


@pytest.mark.parametrize(("second", "text"), [("2025,6,", "2025年6月"), (",2,30", "2025年2月30日")])
def test_parts_that_make_no_date_are_refused(second, text):
    refusal = refusal_of(f"年,月,日,{PLAYERS}\n2025,5,1,{SCORES}\n{second},{SCORES}\n合計,,,800,600,400,200\n")
    assert f"Row 3: date: “{text}” is not a date" in refusal


@pytest.mark.parametrize(("hour", "night"), [(0, "2025-04-01"), (7, "2025-04-01"), (8, "2025-03-31")])
@pytest.mark.parametrize(
    "sheet", [f"日時,{PLAYERS}\n2025/4/1 7:30,{SCORES}", "2025/4/1\n07:30\tA\tA400 B300 C200 D100"], ids=range(2)
)
def test_the_night_ends_at_the_clubs_own_hour(club, sheet, hour, night):
    club.night_ends_at = hour
    club.save()
    import_sheet(sheet)
    assert str(Hanchan.objects.get().session.date) == night


def test_a_date_after_tonight_is_pointed_out_once_and_imported(club):
    tomorrow = club.tonight() + timedelta(1)
    printed = import_sheet(f"日付,{PLAYERS}\n{club.tonight()},{SCORES}\n{tomorrow},{SCORES}\n,{SCORES}")
    assert printed.err == f"Row 3: {tomorrow} is in the future. Check the date and its year.\n"
    assert Hanchan.objects.count() == 3
