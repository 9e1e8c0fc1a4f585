"""Real processes on the test database, whichever kind it is, and phones that talk to them over HTTP."""

import json
import os
import re
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection, IncompleteRead
from http.cookies import SimpleCookie
from io import StringIO
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils.crypto import get_random_string

from league.models import Hanchan
from tests.club.processes import finish, started
from tests.conftest import signed_in
from tests.factories import make_account, make_members
from tests.play.forms import NEW, entry_data

PATIENCE = 120  # seconds; it only keeps a broken run from hanging


class Machine:
    """A data folder of its own, with the suite's secret key and database."""

    def __init__(self, folder):
        folder.mkdir()
        self.database = folder / "nenkan.sqlite3"
        self.variables = {
            "NENKAN_DATA": folder,
            "NENKAN_SECRET_KEY": settings.SECRET_KEY,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PYTHONPATH": settings.BASE_DIR,
        }

    def on_the_test_database(self):
        name = connection.settings_dict["NAME"]
        if connection.vendor == "sqlite":
            self.database.symlink_to(name)
        else:
            self.variables["DATABASE_URL"] = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
        return self

    def run(self, *arguments, doom=None, **variables):
        return finish(*_program(doom), *arguments, DOOM=json.dumps(doom), **self.variables | variables)

    @contextmanager
    def serving(self, doom=None):
        with started("serve", "--port", "0", program=_program(doom), DOOM=json.dumps(doom), **self.variables) as server:
            server.port = int(re.search(r"http://127.0.0.1:(\d+)", server.greeting)[1])
            yield server


def _program(doom):
    """Not `manage.py`, whose server first spends seconds on compressing the static files."""
    return [sys.executable, "-m", "tests.faults.doomed" if doom else "django"]


class Phone:
    """Signed in as `account`, if one is given."""

    def __init__(self, account=None, language="en"):
        self.account, self.language = account, language
        self.cookies = {"csrftoken": get_random_string(32)}
        if account:
            self.cookies["sessionid"] = signed_in(account).cookies["sessionid"].value

    def ask(self, server, path, data=None, accept="text/html"):
        headers = {
            "Accept": accept,
            "Accept-Language": self.language,
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
        body = data and urlencode({"csrfmiddlewaretoken": self.cookies["csrftoken"]} | data, doseq=True)
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as line:
            line.request("POST" if data else "GET", path, body, headers)
            response = line.getresponse()
            response.text = response.read().decode()
        for header in response.headers.get_all("Set-Cookie", ()):
            self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(header).items()}
        return response

    def send(self, server, form):
        """As the entry form's script does. Without an answer, it is {}."""
        try:
            return json.loads(self.ask(server, NEW, form, accept="application/json").text)
        except (ConnectionError, IncompleteRead):
            return {}


def make_phones(count, prefix="会員"):
    return [Phone(make_account(member)) for member in make_members(*(f"{prefix}{n:02}" for n in range(count)))]


def make_forms(phones, each):
    """For each phone, games with the next three phones' owners. No two games have the same scores."""
    members = [phone.account.member for phone in phones] * 2
    return {
        phone: [
            entry_data(members[index : index + 4], (400 + number, 300, 200, 100 - number))
            for number in range(index * each, (index + 1) * each)
        ]
        for index, phone in enumerate(phones)
    }


def as_sent(phone, form):
    seats = tuple((form[f"seat{row}-player"], form[f"seat{row}-score"] * 100) for row in range(4))
    return form["token"], phone.account.pk, seats


def stored_games():
    """In the shape of `as_sent`, and sorted."""
    return sorted(
        (game.revisions.get().token, game.entered_by_id, tuple(game.seats.values_list("member", "score")))
        for game in Hanchan.objects.all()
    )


def verify():
    call_command("verify", stdout=(out := StringIO()))
    return out.getvalue()
