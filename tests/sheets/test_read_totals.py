"""Totals and side payments in finished points, where they sum to 0 as games do."""

import pytest

from tests.sheets.reading import FIRST, NAMES, headings, notes, read

ONE, TWO, SUM, OTHER = "46,8,-18,-36", "-20,50,10,-40", "26,58,-8,-76", "30,-10,-10,-10"
NO_GAME = "This is not a game, and was left out."
LEFT_OUT = "This was left out as a total of the games above. If it is a game, number it."
LOOKS_LIKE = "This was counted as a game, but it looks like a total of the games above."
NO_NUMBER = "This was counted as a game, though it has no number as the others do."


def wide(*rows, header="回"):
    return f"2025/4/5\n{header},{NAMES}\n" + "".join(f"{label},{values}\n" for label, values in rows)


def counted(*rows):
    return wide(*rows, header="No.")


def pairs(values):
    return zip(FIRST, values.split(","), strict=True)


def long(*rows):
    lines = (f"2025/4/5,{label},{name},{value}\n" for label, values in rows for name, value in pairs(values))
    return "日付,回,名前,ポイント\n" + "".join(lines)


def chat(*rows):
    return "2025/4/5\n" + "".join(f"{label} {' '.join(map(' '.join, pairs(values)))}\n" for label, values in rows)


def across(*rows):
    columns = [("名前", NAMES), *rows]
    turned = zip(*([label, *values.split(",")] for label, values in columns), strict=True)
    return "2025/4/5\n" + "\n".join(map(",".join, turned))


def after_two_games(layout, label, values):
    return read(layout(("1回戦", ONE), ("2回戦", TWO), (label, values)))


@pytest.mark.parametrize("layout", [wide, counted, long, chat, across])
@pytest.mark.parametrize(
    ("label", "values"),
    [
        *((label, SUM) for label in ("本日計", "4/5計", "合計ポイント", "April total", "本日の結果", "おしまい")),
        *((label, OTHER) for label in ("役満祝儀", "ご祝儀", "焼き鳥", "飛び賞", "繰越", "前回まで")),
    ],
)
def test_a_total_or_a_payment_is_left_out_and_named(layout, label, values):
    sheet = after_two_games(layout, label, values)
    assert (len(sheet.games), sheet.invalid) == (2, [])
    assert notes(sheet).partition(": ")[2] in (f"{label}: {NO_GAME}", f"{label}: {LEFT_OUT}")


@pytest.mark.parametrize("layout", [wide, long, chat, across])
@pytest.mark.parametrize("label", ["3", "決勝", "準決勝", "A卓"])
def test_what_is_labelled_as_a_game_counts_whatever_its_values(layout, label):
    equal, summed = after_two_games(layout, label, TWO), after_two_games(layout, label, SUM)
    assert (len(equal.games), notes(equal)) == (3, "")
    assert (len(summed.games), notes(summed).partition(": ")[2]) == (3, f"{label}: {LOOKS_LIKE}")


@pytest.mark.parametrize("layout", [wide, counted, long, chat])
def test_another_word_among_numbers_is_counted_and_pointed_out(layout):
    sheet = after_two_games(layout, "泣きの一回", OTHER)
    assert (len(sheet.games), notes(sheet).partition(": ")[2]) == (3, f"泣きの一回: {NO_NUMBER}")


def test_a_total_with_a_slip_is_left_out_and_its_slip_reported():
    sheet = after_two_games(wide, "", "27,57,-8,-76")
    assert len(sheet.games) == 2
    assert f"Row 5: {LEFT_OUT}" in notes(sheet)
    assert "Row 5: The total for 佐藤 is 27, but the games add up to 26." in notes(sheet)


@pytest.mark.parametrize(
    ("rows", "games", "said"),
    [
        ([("1", ONE), ("", ONE)], 1, f"Row 4: {LEFT_OUT}"),
        ([("1", ONE), ("", TWO)], 2, f"Row 4: {NO_NUMBER}"),
        ([("1", ONE), ("結果", ONE)], 2, f"Row 4: 結果: {LOOKS_LIKE}"),
        ([("", ONE), ("", ONE)], 2, ""),
        ([("1-1", ONE), ("1-2", ONE)], 2, ""),
        ([("昼", ONE), ("夜", TWO)], 2, ""),
        ([("", ONE), ("", TWO), ("", SUM)], 2, f"Row 5: {LEFT_OUT}"),
        ([("", ONE), ("", TWO), ("", "27,57,-8,-76")], 3, f"Row 5: {LOOKS_LIKE}"),
    ],
)
def test_rows_without_numbers(rows, games, said):
    sheet = read(wide(*rows))
    assert (len(sheet.games), notes(sheet)) == (games, said)


@pytest.mark.parametrize("month", [",5月分", "5月計,", ","])
def test_a_total_may_be_of_the_last_few_nights(month):
    night = f",1,{ONE}\n,2,{TWO}\n,本日計,{SUM}\n"
    sheet = read(f"日付,回,{NAMES}\n2025/4/5{night}2025/5/3{night}2025/5/10{night}{month},52,116,-16,-152")
    first, second = notes(sheet).splitlines()
    assert (len(sheet.games), sheet.invalid, first) == (6, [], f"Row 4: 本日計: {NO_GAME} Also rows: 7, 10")
    assert second.startswith("Row 11:")


def test_a_row_that_is_left_out_still_gives_its_date():
    sheet = read(f"日付,回,{NAMES}\n2025/4/5,1,{ONE}\n2025/4/12,前回まで,{ONE}\n,1,{TWO}")
    assert headings(sheet) == ["2025-04-05 1", "2025-04-12 1"]
