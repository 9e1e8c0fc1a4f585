from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.stats.views.club import TABLE_COLUMNS, TABLE_ROWS
from scoring.game import YakumanWin
from tests.factories import make_members, make_session, play
from tests.stats.pages import club_page, measures


def grow(member):
    """To 46 members, over more months."""
    for number in range(14):
        guests = make_members(*(f"Guest {number}{letter}" for letter in "abc"))
        session = make_session(f"2025-{4 + number % 9:02}-20")
        play(session, [member, *guests], yakuman=[YakumanWin(0, ("kokushi",))])


def queries_of(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


def test_no_page_asks_more_of_the_database_as_the_club_grows(as_member, players, games):
    pages = [reverse(name) for name in ("rankings", "months", "head_to_head", "records")]
    pages += [reverse(name, args=[players[0].pk]) for name in ("member", "member_opponents")]
    addresses = [f"{page}?season={season}" for page in pages for season in (2025, "all")]
    addresses += [f"{pages[0]}?season=2025&measure={key}" for key in measures(as_member, players[0])]
    before = {address: queries_of(as_member, address) for address in addresses}
    grow(players[0])
    assert {address: queries_of(as_member, address) for address in addresses} == before


def test_the_head_to_head_table_is_bounded_and_reaches_everyone(as_member, players, games):
    grow(players[0])
    first = club_page(as_member, "head_to_head").context
    assert (len(first["rows"]), len(first["columns"]), first["columns"][0]) == (TABLE_ROWS, TABLE_COLUMNS, "佐藤")
    last = club_page(as_member, "head_to_head", page=2, across=5).context
    assert (len(last["rows"]), len(last["columns"])) == (6, 6)
