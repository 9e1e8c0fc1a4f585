from uuid import uuid4

import pytest

from league.models import LiveGame, Session
from tests.factories import make_members, make_session
from tests.live.phones import AtTable, ron, start


def test_the_first_table_opens_tonights_session_and_the_marked_player_deals(as_member, players):
    as_member.post("/live/new/", {"player": [player.pk for player in players], "dealer": 2, "token": uuid4()})
    assert AtTable(as_member, LiveGame.objects.get().pk).board.names == ["田中", "伊藤", "佐藤", "鈴木"]
    assert Session.objects.count() == 1


def test_four_who_already_have_a_table_are_taken_to_it(table, as_outsider, players):
    assert start(as_outsider, table.game.session, players[::-1]).url == table.game.get_absolute_url()
    assert "You are watching" in AtTable(as_outsider, table.pk).page()


@pytest.mark.parametrize(
    ("rules", "seats", "cause"),
    [("dame", (0, 1, 0, 3), "two seats"), ("dame", (0, 1, 2), "each of the four"), ("sanma", (0, 1, 2, 3), "for four")],
)
def test_a_table_needs_four_different_players(as_member, players, rules, seats, cause):
    assert cause in start(as_member, make_session(rules=rules), [players[seat] for seat in seats]).text
    assert not LiveGame.objects.exists()


def test_a_wrong_player_is_replaced_and_the_hands_stay(table, players):
    table.play(ron(1, 2))
    chosen = [player.pk for player in (players[0], *make_members("高橋"), *players[2:])]
    table.client.post(f"/live/{table.pk}/seats/", {"player": chosen, "seen": table.game.revision})
    assert (table.board.names[1], table.scores[1]) == ("高橋", 26000)


def test_the_score_sheet_leads_to_the_table_and_follows_it(table):
    sheet = table.client.get(table.game.session.get_absolute_url())
    assert table.game.get_absolute_url() in sheet.text
    table.play(ron(1, 2))
    update = table.client.get(sheet.request["PATH_INFO"], {"seen": sheet.context["stamp"]}, headers={"HX-Request": "1"})
    assert "鈴木 26,000" in update.text
