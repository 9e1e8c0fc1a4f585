from django.urls import reverse

from league.models import Member
from league.play.games import void_game
from tests.factories import make_session, play
from tests.race.helpers import text_of
from tests.stats.pages import club_page, lines


def records(client, **query):
    found = club_page(client, "records", **query).context["records"]
    return {record.name: [f"{one.rank} {one.name} {one.value}" for one in record.holders] for record in found}


def test_each_month_has_its_leaders_with_the_nights_chips(as_member, games):
    cards = club_page(as_member, "months").context["cards"]
    assert [(card["month"].start.month, card["month"].games, lines(card["rows"])) for card in cards] == [
        (6, 1, ["1 田中 +40", "2 佐藤 +20", "3 鈴木 −24"]),
        (5, 2, ["1 鈴木 +63", "2 佐藤 +6", "3 田中 −13"]),
        (4, 2, ["1 佐藤 +122", "2 鈴木 +15", "3 田中 −45"]),
    ]


def test_a_month_opens_the_ranking_of_the_same_games(as_member, players, games):
    play(make_session("2025-06-30", in_race=False), players)
    june = club_page(as_member, "months").context["cards"][0]
    ranked = as_member.get(f"{reverse('rankings')}?{june['query']}&minimum=1").context["ranked"]
    assert lines(ranked) == ["1 田中 +40", "2 佐藤 +20", "3 鈴木 −24", "4 伊藤 −46"]


def test_the_head_to_head_table_reads_from_the_row(as_member, games):
    assert (
        "佐藤 伊藤 田中 鈴木 佐藤 4–1 3–2 4–1 伊藤 1–4 0–5 0–5 田中 2–3 5–0 1–4 鈴木 1–4 5–0 4–1"
        in text_of(club_page(as_member, "head_to_head"))
    )  # fmt: skip


def test_a_member_has_a_record_against_each_opponent(as_member, players, games):
    text = text_of(as_member.get(reverse("member_opponents", args=[players[0].pk]), {"season": 2025}))
    assert "鈴木 5 hanchan 4 above, 1 below +80 田中 5 hanchan 3 above, 2 below +146" in text


def test_a_shared_place_is_neither_above_nor_below(as_member, players):
    play(make_session("2025-05-01", "mleague"), players, (35000, 35000, 20000, 10000))
    page = as_member.get(players[0].get_absolute_url(), {"season": 2025})
    assert "鈴木 1 hanchan 0 above, 0 below 0" in text_of(page)


def test_the_records(as_member, games):
    found = records(as_member)
    assert found["Best score"] == ["1 佐藤 62,000", "2 鈴木 45,000", "3 佐藤 40,000", "3 田中 40,000", "5 鈴木 30,000"]
    assert found["Worst score"][:2] == ["1 伊藤 −2,000", "2 伊藤 10,000"]
    assert found["Best day"][:3] == ["1 佐藤 +122", "2 鈴木 +63", "3 田中 +50"]
    assert found["Longest day"][0] == "1 佐藤 2"
    assert found["Top streak"] == ["1 佐藤 2", "2 田中 1", "2 鈴木 1"]
    assert found["Top-two streak"][0] == "1 鈴木 4"
    assert found["No-last streak"] == ["1 田中 5", "1 鈴木 5", "3 佐藤 2", "4 伊藤 1"]
    assert found["Last-place streak"] == ["1 伊藤 2", "2 佐藤 1"]
    assert found["Yakuman"] == ["1 佐藤 1"]


def test_a_voided_game_or_a_stand_in_name_holds_no_record(as_member, games):
    void_game(games[2], None)
    Member.objects.filter(name="鈴木").update(stand_in=True)
    found = records(as_member)
    assert found["Best score"][0] == "1 佐藤 40,000"
    assert "Yakuman" not in found
    assert "鈴木" not in str(found)


def test_a_name_stays_text_on_every_page(as_member, games):
    Member.objects.filter(name="鈴木").update(name="<i>太郎</i>")
    for name in ("rankings", "months", "head_to_head", "records"):
        page = club_page(as_member, name).text
        assert "&lt;i&gt;太郎" in page
        assert "<i>" not in page
