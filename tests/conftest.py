import os

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from league.models import Club
from tests.factories import make_account, make_members

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return failed_if_skipped_in_ci((yield))


def failed_if_skipped_in_ci(report):
    """CI has every tool and all the data, so a skip there is a check that silently stopped running."""
    if report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip when CI=true. {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """A request leaves its language active, and commands take theirs from the terminal."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    with translation.override("en"):
        yield


@pytest.fixture
def club(db):
    return Club.objects.update_or_create(id=1, defaults={"name": "Test club"})[0]


@pytest.fixture
def players(club):
    return make_members("佐藤", "鈴木", "田中", "伊藤")


def signed_in(account):
    client = Client()
    client.force_login(account)
    client.account = account
    return client


@pytest.fixture
def as_visitor(club):
    return Client()


@pytest.fixture
def as_member(players):
    """佐藤, the first of `players`."""
    return signed_in(make_account(players[0]))


@pytest.fixture
def as_outsider(club):
    """A member who is not one of `players`."""
    return signed_in(make_account(*make_members("小林")))


@pytest.fixture
def as_organizer(club):
    return signed_in(make_account(*make_members("幹事"), is_organizer=True))


@pytest.fixture
def as_admin(club):
    return signed_in(make_account(*make_members("会長"), is_superuser=True))
