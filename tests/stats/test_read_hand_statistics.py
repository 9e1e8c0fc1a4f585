"""One live game under dame rules, worked by hand. 佐藤 is East, then 鈴木, 田中 and 伊藤.

East 1    佐藤 (dealer, riichi) wins 5,800 off 伊藤
East 1-1  佐藤 declares riichi, and 田中's chombo voids the hand
East 1-1  佐藤 deals into both 鈴木 (riichi, 2,000) and 田中 (8,000)
East 2    a draw, with 鈴木 (riichi) tenpai
East 2-1  佐藤's tsumo of 300-500
East 3    伊藤's 流し満貫
"""

from dataclasses import asdict, replace

import pytest

from league.models import LiveGame, LiveHand
from league.people.merging import merge_members
from league.play.entry import Entry, entry_of
from league.play.games import NewGame, correct_game, record_games, restore_game, void_game
from scoring.hands import Hand, Result
from scoring.outcome import game_of
from scoring.payments import Win
from tests.factories import make_members, make_session, play
from tests.stats.test_grow_the_club import queries_of

HANDS = [
    Hand(Result.RON, (Win(0, 3, han=3),), riichi=(0,)),
    Hand(Result.CHOMBO, riichi=(0,), offender=2),
    Hand(Result.RON, (Win(1, 0, han=2), Win(2, 0, han=5)), riichi=(1,)),
    Hand(Result.EXHAUSTIVE, riichi=(1,), tenpai=(1,)),
    Hand(Result.TSUMO, (Win(0, han=1),)),
    Hand(Result.NAGASHI, nagashi=(3,)),
]
EAST, SOUTH = ["40.0%", "20.0%", "20.0%", "3,450"], ["20.0%", "0.0%", "40.0%", "2,000"]


def play_live(day, players, hands=HANDS, rules="dame"):
    session = make_session(day, rules)
    version = session.rule_set.current
    entry = Entry(tuple(player.pk for player in players), game_of(hands, version.rules))
    (hanchan,) = record_games([NewGame(session, entry)], None)
    game = LiveGame.objects.create(session=session, rule_version=version, hanchan=hanchan)
    for number, hand in enumerate(hands, 1):
        LiveHand.objects.create(game=game, number=number, facts=asdict(hand))
    return hanchan


@pytest.fixture
def game(players):
    play(make_session("2025-04-01"), players)
    return play_live("2025-05-03", players)


def shown(client, member, **query):
    page = client.get(member.get_absolute_url(), {"season": 2025} | query)
    texts = [fact["text"] for fact in page.context["hand_facts"]]
    assert ("Deal-in rate" in page.text) == bool(texts)
    return texts


def test_each_player_has_their_rates_and_average_value(as_member, players, game):
    assert [shown(as_member, player) for player in players] == [
        EAST,
        SOUTH,
        ["20.0%", "0.0%", "0.0%", "8,000"],
        ["20.0%", "20.0%", "0.0%", "8,000"],
    ]


def test_games_add_up_each_under_its_own_rules_and_within_the_period(as_member, players, game):
    play_live("2025-06-07", players[::-1], [Hand(Result.RON, (Win(3, 0, han=4),))], "kandaimae")
    assert shown(as_member, players[0]) == ["50.0%", "16.7%", "16.7%", "4,967"]  # 8,000 with kiriage
    assert shown(as_member, players[0], last="2025-05-31") == EAST
    assert shown(as_member, players[3], first="2025-06-01") == ["0.0%", "100.0%", "0.0%", "—"]
    assert shown(as_member, players[0], last="2025-04-30") == []


def test_a_voided_game_is_left_out_until_it_is_restored(as_member, players, game):
    void_game(game, None)
    assert shown(as_member, players[0]) == shown(as_member, players[0], season="all") == []
    restore_game(game, None)
    assert shown(as_member, players[0]) == EAST


def test_the_hands_go_to_whoever_a_correction_names(as_member, players, game):
    (guest,) = make_members("Guest")
    entry = replace(entry_of(game), players=(guest.pk, players[0].pk, players[2].pk, players[3].pk))
    correct_game(game, entry, None, seen_revision=game.revision)
    assert [shown(as_member, member) for member in (guest, players[0], players[1])] == [EAST, SOUTH, []]


def test_the_hands_follow_a_merge(as_member, players, game):
    (kept,) = make_members("Kept")
    merge_members(players[1].pk, kept.pk, None)
    assert shown(as_member, kept) == SOUTH


def test_more_live_games_take_no_more_queries(as_member, players, game):
    address = f"{players[0].get_absolute_url()}?season=2025"
    before = queries_of(as_member, address)
    play_live("2025-06-07", players[::-1], HANDS[:1], "kandaimae")
    play_live("2025-06-08", players)
    assert queries_of(as_member, address) == before
