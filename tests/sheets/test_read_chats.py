"""Results as people post them."""

import pytest

from tests.sheets.reading import FIRST, SECOND, headings, notes, problems, read, results

LINE_ON_A_PHONE = """[LINE] 麻雀部のトーク履歴
保存日時：2026/01/13 10:00

2025/11/18(火)
18:02\t佐藤\t今日は19時から 3卓 12人です
18:03\t鈴木\t"了解, "遅れます
18:04\t田中\t[スタンプ]
21:03\tKen 2\t終局 佐藤400 鈴木300 田中200 伊藤100 おつかれ！
21:04\t伊藤\t"次回は
11/25 です"

2025/11/19(水)
0:30\t佐藤\t"2回戦
1位 鈴木 512
2位 伊藤 500
3位 田中 0
4位 佐藤 ▲12"
0:31\t佐藤\t"今日の合計
佐藤 388
鈴木 812
田中 200
伊藤 600"
"""
LINE_ON_A_COMPUTER = """2025.11.18 火曜日
21:03 山田 太郎 佐藤 400 鈴木 300 田中 200 伊藤 100
22:10 山田 太郎 佐藤-12、鈴木512、田中0、伊藤500
"""
WHATSAPP = """18/11/2025, 9:03 pm - Ann Lee: Game 1: 佐藤 40,000, 鈴木 30,000, 田中 20,000, 伊藤 10,000
[19/11/2025, 12:10:00 AM] Joe: 佐藤: -1200 / 鈴木: 51200 / 田中: 0 / 伊藤: 50000
"""
NOTEBOOK = """【2025年11月18日】定例会
佐藤 40000点 (+50)
鈴木 30000点 (+10)
田中 20000点 (-20)
伊藤 10000点 (-40)

佐藤ー１２００鈴木５１２００田中０伊藤５００００
"""


@pytest.mark.parametrize("chat", [LINE_ON_A_PHONE, LINE_ON_A_COMPUTER, WHATSAPP, NOTEBOOK], ids=range(4))
def test_times_senders_and_chatter_are_passed_over(chat):
    sheet = read(chat)
    assert results(sheet) == [FIRST, SECOND]
    assert headings(sheet) == ["2025-11-18 1", "2025-11-18 2"]


def test_what_was_moved_or_left_out_is_said():
    assert notes(read(LINE_ON_A_PHONE)).splitlines() == [
        "Row 14: This is after midnight, so it counts for the day before.",
        "Row 19: 今日の合計: This is not a game, and was left out.",
    ]


def test_a_name_may_end_in_a_digit_or_a_long_vowel():
    sheet = read("2025/11/18\nKen2 400 ルビー 300 007 200 まーくん 100\n007 312 Ken2400 ルビー300 まーくんー12")
    assert [list(game.items()) for game in results(sheet)] == [
        [("Ken2", 40000), ("ルビー", 30000), ("007", 20000), ("まーくん", 10000)],
        [("007", 31200), ("Ken2", 40000), ("ルビー", 30000), ("まーくん", -1200)],
    ]


def test_a_name_may_have_a_space():
    assert list(results(read("2025/11/18\n終局 山田 太郎 500 佐藤 花子 350 Ann Lee 200"))[0]) == [
        "山田 太郎",
        "佐藤 花子",
        "Ann Lee",
    ]


def test_winds_give_the_seats():
    game = read("2025/11/18\n南 A 300 東 B 300 西 C 200 北 D 200").games[0]
    assert (game.names, game.tied_by_order) == (("B", "A", "C", "D"), ())


def test_a_correction_is_not_counted_as_one_more_game():
    assert "Row 3: This corrects" in problems(read("2025/11/18\nA400 B300 C200 D100\n訂正 A300 B400 C200 D100"))


def test_games_on_following_lines_are_parted_where_a_name_comes_again():
    assert len(results(read("2025/11/18\n" + "A 400\nB 300\nC 200\nD 100\n" * 2))) == 2


def test_sticks_a_check_sum_and_a_remark_are_no_players():
    sheet = read("2025/11/18\nA400 B300 C200 D090 供託1本 合計1000 チップなし")
    assert (sheet.games[0].names, sheet.games[0].game.sticks) == (("A", "B", "C", "D"), 1)
