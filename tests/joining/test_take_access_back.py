import pytest

from league.models import Member, PersonalLink
from tests.factories import make_session, play
from tests.joining.phones import joined, link_on, who_is


def act(client, member, action):
    return client.post(f"/people/{member.pk}/{action}/", {"account": member.account_id or ""}, follow=True)


def test_signing_out_everywhere_ends_every_phone_and_link_but_keeps_the_name(as_organizer, invitation, sato, players):
    tablet = joined(link_on(sato.post("/new-phone/", follow=True)))
    unused = link_on(sato.post("/new-phone/", follow=True))
    act(as_organizer, players[0], "sign-out")
    assert [who_is(phone) for phone in (sato, tablet, joined(unused), joined(invitation, "佐藤"))] == [None] * 4
    assert who_is(joined(link_on(act(as_organizer, players[0], "link")))) == "佐藤"


def test_undoing_a_claim_frees_the_name_and_keeps_its_games(as_organizer, invitation, sato, players):
    play(make_session(), players, by=players[0].account)
    unused = link_on(sato.post("/new-phone/", follow=True))
    act(as_organizer, players[0], "unclaim")
    assert (who_is(sato), who_is(joined(unused))) == (None, None)
    rightful = joined(invitation, "佐藤")
    assert "claimed again" in act(as_organizer, players[0], "unclaim").text  # the same form, sent late
    assert (who_is(rightful), players[0].seats.count()) == ("佐藤", 1)


@pytest.mark.parametrize("action", ["sign-out", "unclaim"])
def test_a_free_name_has_nothing_to_take_back(as_organizer, players, action):
    assert "Nobody has claimed" in act(as_organizer, players[0], action).text


@pytest.mark.parametrize("action", ["link", "sign-out", "unclaim"])
def test_an_account_with_a_role_is_out_of_reach(as_organizer, as_admin, action):
    for holder in (as_admin, as_organizer):
        assert 'class="notice error"' in act(as_organizer, holder.account.member, action).text
    assert (who_is(as_admin), who_is(as_organizer), PersonalLink.objects.count()) == ("会長", "幹事", 0)


def test_deleting_a_member_signs_their_phone_out(sato):
    Member.objects.filter(name="佐藤").delete()
    assert who_is(sato) is None


def test_signing_out_with_no_password_is_warned_first(sato, as_admin):
    assert "You have no password" in sato.post("/sign-out/").text
    assert who_is(sato) == "佐藤"
    assert "Members need no password" in sato.post("/sign-out/", {"warned": ""}, follow=True).text
    assert who_is(sato) is None
