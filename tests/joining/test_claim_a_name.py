from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.club.server import allowed_hosts
from league.joining.accounts import sign_out_everywhere
from league.models import Account, Alias, Member
from tests.factories import make_account, make_members
from tests.joining.phones import joined, who_is

FORM = {"name": "佐藤", "ticket": "t" * 32}


def offered(response):
    return {choice.name for choice in response.context["choices"]}


def test_picking_a_name_makes_a_plain_member_for_a_year(invitation, as_visitor, players):
    response = as_visitor.post(invitation, {"name": "佐 藤", "is_organizer": "on"})
    account = Account.objects.get(member=players[0])
    assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert (account.has_role, account.has_usable_password()) == (False, False)
    assert as_visitor.get("/hanchan/new/").status_code == 200


def test_a_new_name_is_added_only_by_the_button_and_stays_text(invitation, as_visitor):
    assert "&lt;b&gt;太郎" in as_visitor.get(f"{invitation}&name=<b>太郎</b>").text
    assert (Member.objects.count(), Account.objects.count()) == (4, 0)
    assert who_is(joined(invitation, "<b>太郎</b>")) == "<b>太郎</b>"


def test_typing_a_reading_offers_its_member_before_adding_a_double(invitation, as_visitor):
    Member.objects.filter(name="佐藤").update(reading="さとう")
    assert offered(as_visitor.get(f"{invitation}&name=サトウ")) == {"佐藤"}


@pytest.mark.parametrize("spelling", ["サトウKen", "ｻﾄｳ　ken", "サト\u200bウＫＥＮ", "けんちゃん"])
@pytest.mark.parametrize(
    ("fields", "role", "cause"),
    [
        ({}, {}, "already joined"),
        ({}, {"is_organizer": True}, "with a password"),
        ({}, {"is_superuser": True}, "with a password"),
        ({"active": False}, None, "deactivated"),
        ({"stand_in": True}, None, "stand-ins share"),
    ],
)
def test_a_name_that_is_not_free_is_refused_in_any_spelling(invitation, as_visitor, spelling, fields, role, cause):
    member = Member.objects.create(name="サトウKen", **fields)
    Alias.objects.create(member=member, name="けんちゃん")
    if role is not None:
        make_account(member, **role)
    page = as_visitor.post(invitation, {"name": spelling})
    assert cause in page.text
    assert f'value="{spelling}"' in page.text
    assert offered(page) == {"佐藤", "鈴木", "田中", "伊藤"}
    assert (who_is(as_visitor), Member.objects.count()) == (None, 5)


@pytest.mark.parametrize("name", ["", " \u200b", "\0", "あ" * 41])
def test_an_impossible_name_is_refused(invitation, as_visitor, name):
    assert "1 to 40 characters" in as_visitor.post(invitation, {"name": name}).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", ["佐藤", "新人"])
def test_of_two_people_claiming_at_once_one_wins_and_the_other_is_told(invitation, name):
    def send(ticket):
        try:
            return Client().post(invitation, {"name": name, "ticket": ticket * 32})
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        loser, winner = sorted(pool.map(send, "ab"), key=lambda response: response.status_code)
    assert (winner.status_code, Account.objects.count()) == (302, 1)
    assert "already joined" in loser.text


def test_a_form_whose_answer_was_lost_can_be_sent_again(invitation, as_visitor):
    Client().post(invitation, FORM)
    as_visitor.post(invitation, FORM)
    assert (who_is(as_visitor), Account.objects.count()) == ("佐藤", 1)


@pytest.mark.parametrize("since", ["ten minutes", "a sign-out"])
def test_an_old_form_is_no_way_back_in(invitation, as_visitor, players, monkeypatch, since):
    Client().post(invitation, FORM)
    if since == "a sign-out":
        sign_out_everywhere(players[0])
    else:
        later = timezone.now() + timedelta(minutes=10)
        monkeypatch.setattr(timezone, "now", lambda: later)
    assert "already joined" in as_visitor.post(invitation, FORM).text


def test_a_signed_in_phone_claims_no_second_name(invitation, sato):
    assert "already signed in as 佐藤" in sato.post(invitation, {"name": "鈴木"}, follow=True).text
    assert Account.objects.count() == 1


@pytest.mark.parametrize("key", ["", "0" * 40, "%00", "招待"])
def test_a_wrong_key_shows_no_names(invitation, as_visitor, key):
    page = as_visitor.get(f"/join/?key={key}")
    assert (page.status_code, "佐藤" in page.text) == (404, False)


def test_the_token_stays_out_of_the_logged_path_referers_and_caches(invitation, as_visitor):
    page = as_visitor.get(invitation)
    assert (page.wsgi_request.path, page["Referrer-Policy"]) == ("/join/", "strict-origin")
    assert "no-store" in page["Cache-Control"]


def test_two_hundred_names_take_no_more_queries_than_four(invitation, as_visitor, django_assert_num_queries):
    with CaptureQueriesContext(connection) as few:
        as_visitor.get(invitation)
    expected = len(few)
    make_members(*(f"名{n}" for n in range(196)))
    with django_assert_num_queries(expected):
        assert len(offered(as_visitor.get(invitation))) == 200


@pytest.mark.parametrize(("origin", "status"), [("http://192.168.1.5:8000", 302), ("http://other.example", 403)])
def test_a_phone_on_the_network_passes_the_host_and_origin_checks(invitation, settings, origin, status):
    settings.ALLOWED_HOSTS = allowed_hosts("0.0.0.0")
    phone = Client(enforce_csrf_checks=True, headers={"Host": "192.168.1.5:8000"})
    form = {"name": "佐藤", "csrfmiddlewaretoken": phone.get(invitation).cookies["csrftoken"].value}
    assert phone.post(invitation, form, headers={"Origin": origin}).status_code == status
