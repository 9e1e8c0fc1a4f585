import pytest

from league.models import Account
from tests.admin.pages import change_url, errors_on, submit
from tests.conftest import signed_in
from tests.factories import PASSWORD
from tests.joining.phones import who_is


@pytest.mark.parametrize("role", ["is_organizer", "is_superuser"])
def test_the_admin_is_led_to_set_a_username_and_a_password(as_admin, sato, players, role):
    url = change_url(players[0].account)
    assert set(errors_on(submit(as_admin, url, **{role: True}))) == {"username", "password"}
    assert who_is(sato) == "佐藤"
    submit(as_admin, url, username="sato", password=PASSWORD, **{role: True})
    assert who_is(sato) is None
    sato.post("/sign-in/", {"username": "sato", "password": PASSWORD})
    assert sato.get("/invitation/").status_code == 200


def test_a_role_signs_out_even_a_member_whose_password_stays(as_admin, as_member):
    submit(as_admin, change_url(as_member.account), is_organizer=True)
    assert who_is(as_member) is None


def test_handing_a_member_an_organizers_account_signs_their_phone_out(as_admin, sato, players):
    account = Account.objects.create_user("spare", password=PASSWORD, is_organizer=True)
    submit(as_admin, change_url(players[0]), account=account.pk)
    assert who_is(sato) is None


def test_saving_a_plain_account_leaves_its_phone_signed_in(as_admin, sato, players):
    assert submit(as_admin, change_url(players[0].account)).status_code == 302
    assert who_is(sato) == "佐藤"


def test_an_organizer_changes_their_password_and_stays_signed_in_on_that_device_alone(as_organizer):
    other = signed_in(as_organizer.account)
    form = {"new_password1": "suuankou-tanki", "new_password2": "suuankou-tanki"}
    assert "incorrectly" in as_organizer.post("/password/", form | {"old_password": "wrong"}).text
    as_organizer.post("/password/", form | {"old_password": PASSWORD})
    assert Account.objects.get().check_password("suuankou-tanki")
    assert (who_is(as_organizer), who_is(other)) == ("幹事", None)
