import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from league.models import Club, Hanchan
from tests.admin.pages import change_url, delete, errors_on, submit
from tests.factories import make_account, make_members, make_session, play

LISTS = [f"/admin/league/{name}/" for name in ("member", "account", "season", "session", "hanchan")]


def test_a_visitor_is_sent_to_the_one_sign_in_form(as_visitor):
    response = as_visitor.get("/admin/league/member/", follow=True)
    assert response.redirect_chain[-1][0] == "/sign-in/?next=/admin/league/member/"


@pytest.mark.parametrize("url", ["/admin/", "/admin/login/", "/admin/rules/ruleset/1/resettle/", *LISTS])
def test_an_organizer_is_refused_without_a_loop(as_organizer, url):
    assert as_organizer.get(url, follow=True).status_code == 403


def test_the_index_bears_the_clubs_name_and_offers_no_groups(as_admin):
    page = as_admin.get("/admin/login/", follow=True).text
    assert "Test club" in page
    assert "/admin/auth/" not in page


@pytest.mark.parametrize("url", [*LISTS, "/admin/league/member/add/", "/admin/league/account/add/"])
def test_queries_do_not_grow_with_members_or_games(as_admin, players, url):
    def queries():
        as_admin.get(url)
        with CaptureQueriesContext(connection) as made:
            assert as_admin.get(url).status_code == 200
        return len(made)

    play(make_session("2025-05-01"), players)
    few = queries()
    for day in range(2, 6):
        table = make_members(*(f"{day}-{seat}" for seat in range(4)))
        make_account(table[0])
        play(make_session(f"2025-05-0{day}"), table)
    assert queries() == few


def test_games_and_sessions_lead_to_the_apps_own_pages(as_admin, players):
    game = play(make_session(), players)
    assert f'href="/hanchan/{game.pk}/edit/"' in as_admin.get("/admin/league/hanchan/").text
    for obj in (game, game.session):
        assert as_admin.post(change_url(obj), {"number": 9}).url == obj.get_absolute_url()
        assert delete(as_admin, obj).status_code == 403
    assert Hanchan.objects.get().number == 1


def test_the_club_is_edited_before_it_has_a_row(as_admin):
    Club.objects.all().delete()
    submit(as_admin, as_admin.get("/admin/league/club/").url, name="東風会", public=True)
    assert list(Club.objects.values_list("name", "public")) == [("東風会", True)]


def test_there_is_always_exactly_one_club(as_admin, club):
    assert as_admin.get("/admin/league/club/add/").status_code == 403
    assert delete(as_admin, club).status_code == 403


def test_list_headings_are_japanese(as_admin, players):
    play(make_session(), players)
    as_admin.cookies["django_language"] = "ja"
    for url in (*LISTS, "/admin/rules/ruleset/"):
        headings = re.findall(r'<div class="text">(.*?)</div>', as_admin.get(url).text)
        assert headings
        assert [text for text in map(strip_tags, headings) if text.isascii()] == []


def test_a_stale_page_does_not_undo_another_admins_edit(as_admin, club):
    stale = as_admin.get(change_url(club))
    submit(as_admin, change_url(club), name="東風会")
    assert "Club name" in errors_on(submit(as_admin, change_url(club), stale, public=True))["__all__"]
    assert Club.load().name == "東風会"
