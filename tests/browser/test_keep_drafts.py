"""What a phone holds must neither be typed over nor turn up in another night's form."""

from datetime import UTC, datetime, timedelta

import pytest

from league.models import Hanchan, Seat, Session
from league.play.sessions import delete_session
from tests.browser.entry_form import choose_players, expect, save, score_field, seat, type_scores
from tests.factories import make_account, make_members, make_session, play

FORTNIGHT_OLDER = """() => Object.keys(localStorage).forEach((key) => {
  const draft = JSON.parse(localStorage[key]);
  localStorage[key] = JSON.stringify({ ...draft, startedAt: draft.startedAt - 14 * 86400000 });
})"""


@pytest.fixture
def page(open_page, players):
    play(make_session(), players, (45000, 35000, 15000, 5000))
    page = open_page(make_account(players[0]))
    page.goto("/hanchan/new/")
    return page


def first_scores():
    return list(Seat.objects.filter(wind=0).values_list("score", flat=True))[1:]


def test_the_next_games_first_taps_leave_a_waiting_game_alone(page):
    page.context.set_offline(True)
    type_scores(page, 461, 300, 200)
    page.locator("#save").click()
    expect(page.locator("#waiting")).to_be_visible()
    seat(page, 1).locator(".seat-wind").click(force=True)
    score_field(page, 0).click(force=True)
    page.keyboard.type("150")
    expect(page.locator("#waiting")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(".notice.success").first).to_be_visible(timeout=15000)
    assert first_scores() == [46100]


def test_a_waiting_game_can_be_taken_back_and_changed(page):
    page.context.set_offline(True)
    type_scores(page, 461, 300, 200)
    page.locator("#save").click()
    page.get_by_role("button", name="Change this game").click()
    expect(page.locator("#taken-back")).to_be_visible()
    expect(page.locator("#discard")).to_be_hidden()
    page.context.set_offline(False)
    type_scores(page, 471, 290, 200, 39)
    save(page)
    assert first_scores() == [47100]


def test_the_next_game_can_be_begun_while_the_last_hangs(page):
    held = []
    page.route("**/hanchan/new/", lambda route: held.append(route))
    type_scores(page, 461, 300, 200)
    page.locator("#save").click()
    page.locator("#next-game").click()
    type_scores(page, 150, 350)
    page.unroute_all()
    expect(page.locator("#outbox")).not_to_contain_text("Not saved", timeout=30000)
    expect(score_field(page, 1)).to_have_value("350")
    type_scores(page, 150, 350, 380)
    with page.expect_navigation():
        page.locator("#save").click()
    assert first_scores() == [46100, 15000]


def test_a_stray_digit_from_the_last_meeting_does_not_date_tonights_game(page):
    score_field(page, 0).fill("3")
    page.evaluate(FORTNIGHT_OLDER)
    page.reload()
    expect(page.locator("#outbox")).to_contain_text("half-typed")
    expect(score_field(page, 0)).to_have_value("")
    type_scores(page, 400, 300, 200)
    save(page)
    assert len({hanchan.session for hanchan in Hanchan.objects.all()}) == 1


def test_a_draft_reopens_in_the_session_that_it_was_typed_for(page, players):
    type_scores(page, 400, 300, 200)
    play(make_session(rules="sanma"), players[:3], (45000, 35000, 25000))
    page.reload()
    expect(page.locator(".seat")).to_have_count(3)
    expect(score_field(page, 0)).to_have_value("")
    page.locator("#outbox").get_by_role("link", name="Open").click()
    expect(score_field(page, 3)).to_have_value("100")


def test_typed_scores_go_along_to_another_session(page):
    event = make_session(title="大会", in_race=False)
    page.reload()
    type_scores(page, 400, 300, 200)
    page.locator(".appbar summary").click()
    page.get_by_role("link", name="大会").click()
    expect(page.locator("#entry-session")).to_contain_text("Outside the race")
    save(page)
    assert event.games.count() == 1


def test_opening_and_discarding_an_old_draft_leads_back_to_tonight(page):
    score_field(page, 0).fill("3")
    page.evaluate(FORTNIGHT_OLDER)
    Session.objects.update(date="2025-05-01")
    page.reload()
    page.locator("#outbox").get_by_role("link", name="Open").click()
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.locator("#discard").click()
    assert (page.url.endswith("/hanchan/new/"), page.locator("[name=session]").input_value()) == (True, "")


def test_seats_without_scores_give_way_to_a_later_game(page, players):
    seat(page, 1).locator(".seat-wind").click()
    page.reload()
    expect(seat(page, 0)).to_contain_text("鈴木")
    expect(page.locator("[name=seats_confirmed]")).to_have_value("")
    play(Session.objects.get(), [*make_members(*"ABC"), players[0]])
    page.reload()
    expect(page.locator(".seat-player b")).to_have_text(["A", "B", "C", "佐藤"])


def test_a_question_that_comes_while_nobody_looks_keeps_the_form_locked(page):
    page.context.set_offline(True)
    type_scores(page, 400, 250, 250)
    page.locator("#save").click()
    expect(page.locator("#waiting")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#problem")).to_contain_text("Not saved yet. Some scores are equal", timeout=15000)
    seat(page, 1).locator(".seat-wind").click(force=True)
    with page.expect_navigation():
        page.locator("#problem").get_by_role("button", name="佐藤").click()
    assert first_scores() == [40000]


def test_a_game_whose_session_was_deleted_can_join_another(page):
    spare = make_session(title="Spare")
    page.goto(f"/hanchan/new/?session={spare.pk}")
    choose_players(page, "佐藤", "鈴木", "田中", "伊藤")
    type_scores(page, 461, 300, 200)
    delete_session(spare)
    page.locator("#save").click()
    page.locator("#outbox").get_by_role("link", name="Open").click()
    expect(page.locator("#entry-session")).not_to_contain_text("Spare")
    save(page)
    assert first_scores() == [46100]


def test_the_form_notices_that_another_tab_has_sent_its_game(page):
    page.route("**/hanchan/new/", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    type_scores(page, 461, 300, 200)
    page.locator("#save").click()
    expect(page.locator("#waiting")).to_be_visible()
    page.context.new_page().goto("/")
    expect(score_field(page, 0)).to_have_value("", timeout=15000)
    assert first_scores() == [46100]


def test_a_later_game_does_not_overtake_one_that_waits(page):
    page.clock.install()
    page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))  # so that only the form sends
    page.route("**/hanchan/new/", lambda route: route.abort(), times=1)
    type_scores(page, 461, 300, 200)
    page.locator("#save").click()
    page.locator("#next-game").click()
    page.clock.run_for(10)
    type_scores(page, 150, 350, 380)
    with page.expect_navigation():
        page.locator("#save").click()
    assert first_scores() == [46100, 15000]
