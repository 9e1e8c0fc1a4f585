from datetime import timedelta
from urllib.parse import quote

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from league.club.setup import set_up_path
from league.club.sign_ins import stored_key
from league.joining.invitations import invite
from league.joining.links import make_link
from league.joining.sharing import path_of
from tests.club.processes import MANAGE, finish
from tests.joining.phones import joined, who_is

SECRET = "5eb63bbbe01eeed093cb22bb8f5acdc3"


def test_no_table_holds_a_link_or_a_sign_in(players, as_visitor, as_outsider):
    invitation, link = invite(1), make_link(players[1])
    secrets = [invitation.token, link.token, set_up_path().split("/")[2], as_outsider.cookies["sessionid"].value]
    assert who_is(joined(path_of(invitation), "佐藤")) == "佐藤"
    as_visitor.get(path_of(link))
    with connection.cursor() as cursor:
        stored = ""
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            stored += str(cursor.fetchall())
    assert link.digest in stored
    assert not any(secret in stored for secret in secrets)


@pytest.mark.parametrize("logger", ["django.request", "django.server", "waitress"])
def test_no_log_holds_a_link(tmp_path, logger):
    paths = [f"/set-up/{SECRET}/", quote(f"/join/?key={SECRET}", safe=""), "/demo/admin/Sig-N_ed/"]
    log = f"import logging; logging.getLogger({logger!r}).error('GET %s', {paths}, exc_info=OSError({paths}))"
    said = finish(*MANAGE, "shell", "-c", log, NENKAN_DATA=tmp_path).stderr
    hidden = ["/set-up/[secret]/", "%2Fjoin%2F%3Fkey%3D[secret]", "/demo/[secret]"]
    assert said == f"GET {hidden}\nOSError: {hidden}\n"


def test_a_visit_clears_expired_sign_ins(as_member, as_outsider, monkeypatch):
    Session.objects.create(session_key="old", expire_date=timezone.now())
    later = timezone.now() + timedelta(days=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    as_member.get("/more/")
    assert {each.pk for each in Session.objects.all()} == {
        stored_key(each.session.session_key) for each in (as_member, as_outsider)
    }


def test_a_stored_key_signs_nobody_in_and_signing_out_ends_the_real_one(as_member, as_visitor):
    real = as_member.cookies["sessionid"].value
    as_visitor.cookies["sessionid"] = Session.objects.get().pk
    assert as_visitor.get("/more/").status_code == 302
    as_member.post("/sign-out/")
    as_visitor.cookies["sessionid"] = real
    assert (as_visitor.get("/more/").status_code, Session.objects.count()) == (302, 0)
