import pytest

from league.models import Hanchan, Seat
from tests.factories import stored_points
from tests.play.forms import NEW, correct, entry_data


@pytest.fixture
def pending(as_member, players):
    as_member.post(NEW, entry_data(players, (410, 300, 200, 100), answer="pending"))
    return Hanchan.objects.get()


def status():
    return Hanchan.objects.get().status


def test_a_pending_game_shows_on_the_sheet_and_does_not_count(pending, as_member):
    assert status() == "pending"
    assert "41,000" in as_member.get(pending.session.get_absolute_url()).text
    assert "1,000 over" in as_member.get(pending.get_absolute_url()).text
    assert not Seat.objects.filter(counted=True).exists()


def test_it_counts_once_it_is_corrected(pending, as_organizer):
    correct(as_organizer, pending, **{"seat0-score": "400"})
    assert Seat.objects.filter(race_year=pending.session.year).count() == 4


def test_an_organizer_accepts_the_gap_with_a_reason(pending, as_organizer):
    assert "1,000 over" in correct(as_organizer, pending, answer="accept_gap", gap_reason=" ").text
    correct(as_organizer, pending, answer="accept_gap", gap_reason="点棒が混ざった")
    assert (status(), stored_points(pending)) == ("counted", [51, 10, -20, -40])


def test_a_member_cannot_accept_a_gap(pending, as_member):
    correct(as_member, pending, answer="accept_gap", gap_reason="いいから")
    assert status() == "pending"


def test_an_accepted_gap_survives_a_correction_until_it_changes(pending, as_organizer, as_member):
    correct(as_organizer, pending, answer="accept_gap", gap_reason="点棒が混ざった")
    correct(as_member, pending, **{"seat0-score": "300", "seat1-score": "410"})
    assert (status(), stored_points(pending)) == ("counted", [10, 51, -20, -40])
    assert "2,000 over" in correct(as_member, pending, **{"seat0-score": "310"}).text


def test_a_voided_pending_game_is_pending_again_when_restored(pending, as_member):
    as_member.post(f"/hanchan/{pending.pk}/void/")
    as_member.post(f"/hanchan/{pending.pk}/restore/")
    assert status() == "pending"
