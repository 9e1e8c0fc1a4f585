from league.models import Hanchan
from tests.browser.entry_form import expect, type_scores
from tests.factories import make_account, make_session, play
from tests.faults.storage import locked_database


def test_the_phone_names_the_cause_keeps_the_game_and_sends_it_when_the_server_can_store_it(open_page, players):
    play(make_session(), players, (45000, 35000, 15000, 5000))
    page = open_page(make_account(players[0]))
    page.goto("/hanchan/new/")
    type_scores(page, 400, 300, 200)
    with locked_database():
        page.locator("#save").click()
        expect(page.locator("#cause")).to_contain_text("locked by other work", timeout=15000)
        expect(page.locator("#cause")).to_be_visible()
        expect(page.locator("#no-connection")).to_be_hidden()
        page.goto("/")
        expect(page.locator("#outbox")).to_contain_text("locked by other work")
        assert Hanchan.objects.count() == 1
    expect(page.locator("#outbox")).to_contain_text("sent and saved", timeout=30000)
    assert Hanchan.objects.count() == 2
