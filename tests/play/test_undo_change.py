import pytest

from league.models import Hanchan, Yakuman
from scoring.game import YakumanWin
from tests.factories import make_session, play, stored_points
from tests.play.forms import correct


@pytest.fixture
def corrected(as_member, players):
    hanchan = play(make_session(), players, yakuman=[YakumanWin(0, ("suuankou",))])
    correct(as_member, hanchan, **{"seat0-score": "300", "seat1-score": "400", "yakuman-0-DELETE": "on"})
    return hanchan


def undo(client, hanchan, number, seen=None):
    seen = seen or Hanchan.objects.get(pk=hanchan.pk).revision
    return client.post(f"/hanchan/{hanchan.pk}/undo/{number}/", {"seen_revision": seen}, follow=True)


def test_the_history_shows_who_changed_what(as_member, corrected):
    step = as_member.get(corrected.get_absolute_url()).context["history"][0]
    assert (step.revision.by, step.revision.action) == ("佐藤", "corrected")
    assert [(each.what, each.before, each.after) for each in step.differences] == [
        ("East", "佐藤 40,000 (+50)", "佐藤 30,000 (+10)"),
        ("South", "鈴木 30,000 (+10)", "鈴木 40,000 (+50)"),
        ("Yakuman", "佐藤 Four Concealed Triplets · Tsumo", ""),
    ]


def test_undo_brings_the_whole_game_back_and_can_itself_be_undone(as_member, corrected):
    undo(as_member, corrected, 2)
    assert (stored_points(corrected), Yakuman.objects.count()) == ([50, 10, -20, -40], 1)
    undo(as_member, corrected, 3)
    assert (stored_points(corrected), Yakuman.objects.count()) == ([10, 50, -20, -40], 0)


def test_undo_from_a_stale_page_changes_nothing(as_member, as_organizer, corrected):
    as_organizer.post(f"/hanchan/{corrected.pk}/void/")
    assert "Someone changed this game" in undo(as_member, corrected, 2, seen=2).text
    assert Hanchan.objects.get().status == "voided"


def test_only_an_organizer_can_bring_an_accepted_gap_back(as_member, as_organizer, players):
    hanchan = play(make_session(), players, (41000, 30000, 20000, 10000), gap_reason="不明")
    correct(as_organizer, hanchan, **{"seat0-score": "400"})
    assert undo(as_member, hanchan, 2).status_code == 403
    undo(as_organizer, hanchan, 2)
    assert stored_points(hanchan)[0] == 51
