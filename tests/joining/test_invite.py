from datetime import timedelta

import pytest
import segno
from django.utils import timezone

from league.club.server import allowed_hosts
from league.models import Invitation
from tests.joining.phones import joined, link_on, put_on_networks, who_is


def test_a_live_invitation_is_shown_again_though_its_token_is_not_stored(as_organizer):
    link = link_on(as_organizer.post("/invitation/", {"days": 7}, follow=True))
    page = as_organizer.get("/invitation/")
    assert link_on(page) == link
    assert link.endswith("&openExternalBrowser=1")
    assert page.context["shared"].qr_code == segno.make_qr(link).svg_data_uri(light="#fff", scale=6)
    assert Invitation.objects.get().token not in str(Invitation.objects.values().get())
    assert who_is(joined(link, "山田")) == "山田"


def test_a_second_organizer_does_not_spoil_the_code_on_show(as_organizer, invitation):
    page = as_organizer.post("/invitation/", {"days": 1}, follow=True)
    assert "has an invitation already" in page.text
    assert link_on(page).endswith(invitation)


@pytest.mark.parametrize("days", ["", "0", "999999999", "-1", "\0"])
def test_only_the_offered_lifetimes_are_taken(as_organizer, days):
    assert "Choose how long" in as_organizer.post("/invitation/", {"days": days}, follow=True).text
    assert not Invitation.objects.exists()


def test_an_invitation_expires(invitation, as_visitor, monkeypatch):
    later = timezone.now() + timedelta(hours=24)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "has expired" in as_visitor.get(invitation).text
    assert who_is(joined(invitation, "佐藤")) is None


def test_withdrawing_stops_newcomers_for_good_and_keeps_those_who_joined(as_organizer, invitation, sato):
    as_organizer.post("/invitation/withdraw/")
    as_organizer.post("/invitation/", {"days": 1})
    assert (who_is(joined(invitation, "鈴木")), who_is(sato)) == (None, "佐藤")


@pytest.mark.parametrize(
    ("listens_on", "public", "opened_at", "address", "warned"),
    [
        ("127.0.0.1", "", "127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("127.0.0.1", "", "[::1]:8000", "http://[::1]:8000", True),
        ("127.0.0.1", "https://club.example", "localhost:8000", "https://club.example", False),
        ("0.0.0.0", "", "localhost:8001", "http://192.168.1.5:8001", False),
        ("0.0.0.0", "", "10.0.0.7:8000", "http://10.0.0.7:8000", False),
    ],
)
def test_the_code_has_an_address_for_phones_or_a_warning(
    as_organizer, invitation, settings, monkeypatch, listens_on, public, opened_at, address, warned
):
    put_on_networks(monkeypatch, "10.0.0.7", "192.168.1.5")
    settings.PUBLIC_URL = public
    settings.ALLOWED_HOSTS = allowed_hosts(listens_on)
    page = as_organizer.get("/invitation/", headers={"Host": opened_at})
    assert (link_on(page), "Phones cannot open" in page.text) == (address + invitation, warned)
