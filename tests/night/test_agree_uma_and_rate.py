from datetime import timedelta

import pytest

from league.models import Session
from tests.factories import make_session, play, stored_points
from tests.play.forms import form_data


@pytest.fixture
def hanchan(players):
    return play(make_session(), players)


def url():
    return f"/sessions/{Session.objects.first().pk}/terms/"


def send(client, page=None, **changes):
    return client.post(url(), form_data(page or client.get(url()), "terms") | changes)


def agree(client, **changes):
    return send(client, send(client, **changes))


def test_other_uma_shows_the_difference_first_and_then_on_the_sheet(as_member, hanchan):
    shown = send(as_member, uma="10-30")
    assert [each.after.total for each in shown.context["differences"]] == [60000, 10000, -20000, -50000]
    assert (stored_points(hanchan)[0], hanchan.session.changes.count()) == (50, 0)
    send(as_member, shown)
    assert stored_points(hanchan) == [60, 10, -20, -50]
    assert "uma +30 +10 −10 −30" in as_member.get("/tonight/").text
    assert hanchan.session.changes.get().by == "佐藤"


def test_another_rate_shows_the_balances_first_and_zero_means_none(as_member, hanchan):
    first = send(as_member, rate="100").context["differences"][0]
    assert (first.before.balance, first.after.balance) == (2500, 5000)
    agree(as_member, rate="0")
    assert not as_member.get("/tonight/").context["sheet"].has_rate


def test_going_back_to_the_rules(as_member, hanchan):
    agree(as_member, uma="+30 +10 ▲10 ▲30", rate="100")
    agree(as_member, reset="")
    assert (Session.objects.values_list("uma", "rate").get(), stored_points(hanchan)[0]) == ((None, None), 50)


def test_a_change_is_undone_once_the_difference_is_seen(as_member, hanchan):
    agree(as_member, uma="10-30", rate="1000")
    agree(as_member, uma="5-10", rate="0")
    shown = as_member.post(url(), form_data(as_member.get(url()), "back-1"))
    assert stored_points(hanchan)[0] == 40
    send(as_member, shown)
    assert (Session.objects.get().rate, stored_points(hanchan)[0], hanchan.session.changes.count()) == (1000, 60, 3)


def test_a_game_entered_meanwhile_shows_the_difference_again(as_member, hanchan, players):
    shown = send(as_member, uma="10-30")
    play(hanchan.session, players)
    assert send(as_member, shown).context["differences"][0].after.total == 120000


def test_two_people_never_overwrite_each_other_silently(as_member, as_organizer, hanchan):
    mine = send(as_member, rate="100")
    agree(as_organizer, rate="30")
    told = send(as_member, mine)
    assert ("Someone changed this" in told.text, "rate 30" in told.text, Session.objects.get().rate) == (True, True, 30)
    send(as_member, send(as_member, told))
    assert Session.objects.get().rate == 100


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"uma": "30 10 -10 -20"}, "sums to +10"),
        ({"uma": "20 0 -20"}, "each of the 4 places"),
        ({"uma": "1-" + "9" * 50}, "not a number"),
        ({"uma": "\0"}, "not a number"),
        ({"rate": "-1"}, "from 0 to 100,000"),
        ({"rate": "9" * 15}, "from 0 to 100,000"),
    ],
)
def test_impossible_terms_are_refused_with_the_cause(as_member, hanchan, typed, message):
    assert message in send(as_member, **typed).text


def test_it_is_for_those_who_came_until_the_next_day(as_member, as_outsider, as_organizer, players, club):
    def statuses(days_ago):
        play(make_session((club.tonight() - timedelta(days=days_ago)).isoformat()), players)
        return [client.post(url()).status_code for client in (as_member, as_outsider, as_organizer)]

    assert (statuses(2), statuses(1)) == ([403, 403, 302], [302, 403, 302])
