import re

from league.models import Member
from league.play.games import void_game
from league.yearend.closing import close_season
from scoring.game import YakumanWin
from tests.factories import make_members, make_session, play
from tests.race.helpers import set_season, text_of


def test_a_member_with_no_games_has_a_page(as_member, players):
    assert "No games in Season" in text_of(as_member.get(players[1].get_absolute_url()))


def test_an_unknown_member_is_not_found(as_member):
    assert as_member.get("/members/9999/").status_code == 404


def test_a_private_club_keeps_the_page_from_visitors(as_visitor, players):
    assert as_visitor.get(players[0].get_absolute_url()).status_code == 302


def test_the_page_has_the_standing_and_the_counted_games_by_date(as_member, players):
    later = play(make_session("2025-05-02"), players, (30000, 40000, 20000, 10000))
    earlier = play(make_session("2025-05-01"), players, (20000, 40000, 30000, 10000))
    void_game(play(earlier.session, players), None)
    address = f"{players[0].get_absolute_url()}?season=2025"
    page = as_member.get(address)
    assert [seat.hanchan for seat in page.context["page"]] == [later, earlier]
    assert later.get_absolute_url() in page.text
    assert "18 more hanchan to be ranked Total points −10" in text_of(page)
    assert "2nd May 2, 2025 Game 1 · 30,000 +10" in text_of(page)
    set_season(minimum_games=2)
    assert "Rank 2 of 4" in text_of(as_member.get(address))


def test_two_readers_each_get_the_page_that_they_asked_for(as_member, as_outsider, players):
    play(make_session(), players)
    pages = as_member.get(players[1].get_absolute_url()), as_outsider.get(players[2].get_absolute_url())
    assert [page.text.partition("<h1>")[2][:2] for page in pages] == ["鈴木", "田中"]


def test_a_member_who_has_left_keeps_their_page(as_member, players):
    play(make_session(), players)
    Member.objects.filter(name="鈴木").update(active=False)
    text = text_of(as_member.get(players[1].get_absolute_url()))
    assert "has left the club" in text
    assert "+10" in text


def test_a_name_never_becomes_markup(as_member):
    (member,) = make_members("<b>太郎</b>")
    assert "<h1>&lt;b&gt;太郎&lt;/b&gt;</h1>" in as_member.get(member.get_absolute_url()).text


def test_a_season_lists_its_games_outside_the_race_as_such(as_member, players, games):
    page = as_member.get(players[0].get_absolute_url(), {"season": 2025})
    assert "July 1, 2025 Game 1 · 10,000 Outside the race" in text_of(page)


def test_a_closed_season_keeps_its_rank_and_gives_past_awards(as_member, players, games):
    set_season(minimum_games=5)
    close_season(2025, None)
    Member.objects.filter(name="佐藤").update(stand_in=True)
    assert "Rank 1 of 4" in text_of(as_member.get(players[0].get_absolute_url(), {"season": 2025}))
    later = text_of(as_member.get(players[0].get_absolute_url(), {"season": 2030}))
    assert "Season 2025 Yakuman King" in later


def test_the_latest_yakuman_of_the_period_lead_to_their_games(as_member, players, games):
    kokushi = [YakumanWin(0, ("kokushi",))]
    later = play(games[3].session, players, yakuman=kokushi)
    earlier = play(make_session("2025-04-01"), players, yakuman=kokushi)
    play(make_session("2026-04-01"), players, yakuman=kokushi)
    void_game(play(later.session, players, yakuman=kokushi), None)
    page = as_member.get(players[0].get_absolute_url(), {"season": 2025})
    listed = page.text.partition('aria-label="Latest yakuman"')[2].partition("</ul>")[0]
    assert re.findall('href="(.*?)"', listed) == [game.get_absolute_url() for game in (later, games[2], earlier)]
    assert "April 10, 2025" in listed
