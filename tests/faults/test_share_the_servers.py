"""Many phones at once, on two servers that share the database."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from league.models import Hanchan, Session
from tests.factories import PASSWORD, make_account, stored_points
from tests.faults.servers import Machine, Phone, as_sent, make_forms, make_phones, stored_games, verify
from tests.play.forms import NEW, entry_data, form_data


@pytest.fixture
def servers(machine, tmp_path):
    with machine.serving() as one, Machine(tmp_path / "other").on_the_test_database().serving() as other:
        yield one, other


def test_20_phones_entering_while_20_read_lose_double_and_mix_up_nothing(servers):
    forms, readers = make_forms(make_phones(20), each=2), make_phones(20, "読者")
    names = {reader.account.member.name for reader in readers}

    def enter(phone, server):
        for form in forms[phone]:
            assert "saved" in phone.send(server, form)

    def read(index):
        reader, server = readers[index], servers[index % 2]
        reader.language, member = "ja" if index % 3 else "en", reader.account.member
        for path in ("/", "/tonight/"):
            assert reader.ask(server, path).status == 200
        for path in ("/more/", f"/members/{member.pk}/"):
            page = reader.ask(server, path).text
            assert {name for name in names if name in page} == {member.name}
            assert f'<html lang="{reader.language}">' in page

    with ThreadPoolExecutor(60) as pool:
        # Each form goes to both servers at once, as when a resend overtakes the first try.
        work = [
            job
            for index, phone in enumerate(forms)
            for job in (*(pool.submit(enter, phone, server) for server in servers), pool.submit(read, index))
        ]
    for job in work:
        job.result()
    assert stored_games() == sorted(as_sent(phone, form) for phone in forms for form in forms[phone])
    assert sorted(Hanchan.objects.values_list("number", flat=True)) == list(range(1, 41))
    assert Session.objects.count() == 1
    assert verify() == "Games checked: 40. Differences: 0.\n"


def test_a_sign_in_and_a_form_from_one_server_work_on_the_other(servers, players):
    one, other = servers
    account, phone = make_account(players[0], is_organizer=True), Phone()
    account.password = PBKDF2PasswordHasher().encode(PASSWORD, "a salt that is long enough")  # as a real server hashes
    account.save()
    assert phone.ask(one, "/sign-in/", {"username": account.username, "password": PASSWORD}).status == 302

    form = form_data(phone.ask(other, NEW))
    assert phone.ask(one, NEW, form | entry_data(players, token=form["token"])).status == 302
    assert "Game 1 is saved." in phone.ask(other, NEW).text
    assert stored_points(Hanchan.objects.get()) == [50, 10, -20, -40]
