import pytest

from league.models import Seat, Session
from rules.models import RuleSet
from tests.factories import make_session, play, stored_points
from tests.play.forms import form_data


@pytest.fixture
def hanchan(players):
    return play(make_session("2025-05-01"), players)


def edit(client, session, data=None, **changes):
    url = f"/sessions/{session.pk}/edit/"
    return client.post(url, (data or form_data(client.get(url), "session")) | changes)


def rules(key):
    return RuleSet.objects.get(key=key).pk


def test_a_member_opens_a_session_with_its_own_rules(as_member):
    as_member.post("/sessions/new/", {"date": "2025-08-10", "title": "夏の大会", "rule_set": rules("mleague")})
    session = Session.objects.get()
    assert (session.title, session.rule_set.key, session.in_race) == ("夏の大会", "mleague", False)


def test_a_new_session_sent_twice_is_opened_once(as_member):
    form = {"date": "2025-08-10", "rule_set": rules("dame")}
    assert as_member.post("/sessions/new/", form).url == as_member.post("/sessions/new/", form).url
    assert Session.objects.count() == 1


def test_games_follow_their_session_to_another_season_and_out_of_the_race(as_organizer, hanchan):
    edit(as_organizer, hanchan.session, date="2025-03-31")
    assert set(Seat.objects.values_list("race_year", flat=True)) == {2024}
    edit(as_organizer, hanchan.session, in_race="")
    assert set(Seat.objects.values_list("race_year", "counted")) == {(None, True)}


def test_other_rules_show_the_difference_before_games_are_settled_again(as_organizer, hanchan):
    shown = edit(as_organizer, hanchan.session, rule_set=rules("mleague"))
    first = shown.context["differences"][0]
    assert (first.after.member.name, first.before.total, first.after.total) == ("佐藤", 50000, 60000)
    assert (stored_points(hanchan)[0], Session.objects.get().rule_set.key) == (50, "dame")
    edit(as_organizer, hanchan.session, form_data(shown, "session"))
    assert stored_points(hanchan) == [60, 10, -20, -50]


def test_rules_that_its_games_do_not_fit_are_refused(as_organizer, hanchan):
    assert "need 3 players" in edit(as_organizer, hanchan.session, rule_set=rules("sanma")).text
    assert Session.objects.get().rule_set.key == "dame"


def test_a_date_outside_every_season_is_refused(as_organizer, hanchan):
    assert "outside the seasons" in edit(as_organizer, hanchan.session, date="0205-05-01").text


def test_two_editors_never_overwrite_each_other_silently(as_organizer, as_admin, hanchan):
    session = hanchan.session
    mine = form_data(as_organizer.get(f"/sessions/{session.pk}/edit/"), "session") | {"title": "mine"}
    edit(as_admin, session, title="theirs")
    told = edit(as_organizer, session, mine)
    assert ("Someone changed this session" in told.text, Session.objects.get().title) == (True, "theirs")
    edit(as_organizer, session, form_data(told, "session"))
    assert Session.objects.get().title == "mine"
