from datetime import timedelta

from django.utils import timezone

from league.models import Hanchan
from league.play.games import correct_game
from scoring.game import SeatFacts
from tests.factories import make_entry
from tests.live.phones import DRAW, AtTable, ron


def test_an_earlier_hand_is_corrected_removed_or_added_and_the_rest_is_paid_again(table):
    table.play(ron(1, 2), ron(1, 3))
    assert table.scores == (25000, 27500, 24000, 23500)
    assert table.hand(ron(1, 2, "2-30"), 1) is None
    assert table.scores == (25000, 28500, 23000, 23500)
    assert table.hand({"remove": 1}, 1) is None
    assert table.scores == (25000, 26000, 25000, 24000)
    assert table.hand(DRAW, 1, insert=1) is None
    assert table.scores == (25000, 26800, 25000, 23200)


def test_the_preview_says_when_later_hands_move(table):
    table.play(ron(1, 2), DRAW)
    previews = [table.client.post(f"/live/{table.pk}/hands/1/preview/", ron(seat, 2)).json()["html"] for seat in (0, 3)]
    assert ["changes who deals" in preview for preview in previews] == [True, False]
    assert "+1,500" in previews[0]


def test_a_correction_that_ends_the_game_earlier_needs_agreement(table):
    table.play(ron(1, 2), DRAW, DRAW)
    bust = ron(1, 2, "13-30")
    assert "ends at East 1. Later hands that would go: 2." in table.hand(bust, 1)
    assert table.game.hands.count() == 3
    assert table.hand(bust, 1, shorten="on") is None
    assert (table.game.hands.count(), table.board.question) == (1, "over")


def test_a_correction_that_makes_a_later_hand_impossible_names_that_hand(table):
    table.play(ron(0, 1), DRAW | {"riichi": 1})
    assert "East 1, 1 honba, is impossible" in table.hand(ron(0, 1, "8-30", fines1=1), 1, shorten="on")
    assert table.scores[1] == 22500


def test_a_hand_of_a_finished_game_corrects_the_game_and_keeps_a_penalty_from_the_form(table, players):
    table.play(ron(1, 2))
    hanchan = table.finish()
    fined = SeatFacts(25000, penalty=-5000, penalty_reason="late")
    correct_game(hanchan, make_entry(players, (fined, 26000, 24000, 25000)), None, seen_revision=1)
    assert table.hand(ron(1, 2, "5-30"), 1) is None
    assert list(hanchan.seats.values_list("score", "penalty")) == [(25000, -5000), (33000, 0), (17000, 0), (25000, 0)]
    assert hanchan.revisions.count() == 3
    assert "at least one hand" in table.hand({"remove": 1}, 1)


def test_only_those_who_may_correct_the_game_may_correct_its_hands(table, as_outsider, as_organizer):
    table.play(ron(1, 2))
    table.finish()
    assert "ask an organizer" in AtTable(as_outsider, table.pk).hand(DRAW, 1)
    Hanchan.objects.update(entered_at=timezone.now() - timedelta(days=2))
    assert "ask an organizer" in table.hand(DRAW, 1)
    assert table.scores[1] == 26000
    assert AtTable(as_organizer, table.pk).hand(DRAW, 1) is None


def test_scores_corrected_in_the_form_count_and_the_hands_stay_as_they_were(table, players):
    table.play(ron(1, 2))
    correct_game(table.finish(), make_entry(players), None, seen_revision=1)
    page = table.page()
    assert "no longer add up" in page
    assert "鈴木: ron from 田中, 1 han 30 fu" in page
    assert "corrected in the form" in table.hand(DRAW, 1)
