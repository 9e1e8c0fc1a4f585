from league.models import Member
from tests.browser.test_every_page import faults_of
from tests.factories import make_account, make_members
from tests.joining.phones import LINE


def test_one_scan_joins_a_link_moves_phones_and_an_organizer_signs_both_out(open_page, players, as_admin):
    make_members(*(f"名{n}" for n in range(196)))
    Member.objects.filter(name="佐藤").update(reading="さとう")
    organizer = open_page(make_account(*make_members("幹事"), is_organizer=True))
    organizer.goto("/invitation/")
    organizer.get_by_role("button", name="Make an invitation").click()
    invitation = organizer.locator(".link-text").inner_text()

    phone, referers = open_page(), []
    phone.on("request", lambda request: referers.append(request.headers.get("referer", "")))
    phone.goto(invitation)
    assert phone.locator(".free-names button:visible").count() == 200
    phone.get_by_label("Find your name").fill("ｻﾄｳ")
    assert phone.locator(".free-names button:visible").all_inner_texts() == ["佐藤"]
    assert faults_of(phone) == []
    with phone.expect_navigation():
        phone.get_by_role("button", name="佐藤").click()
    assert faults_of(phone) == []
    phone.get_by_role("button", name="Join under this name").click()
    phone.get_by_text("Welcome, 佐藤").wait_for()
    assert {"key=" in referer for referer in referers} == {False}

    phone.goto("/new-phone/")
    phone.get_by_role("button", name="Make a personal link").click()
    new_phone = open_page(color_scheme="dark", user_agent=LINE)
    new_phone.goto(phone.locator(".link-text").inner_text())
    assert not new_phone.get_by_text("Sign in on this phone").is_visible()
    new_phone.get_by_text("Continue inside this app").click()
    assert faults_of(new_phone) == []
    new_phone.get_by_role("button", name="Sign in on this phone").click()
    new_phone.get_by_text("Welcome, 佐藤").wait_for()

    organizer.reload()
    organizer.get_by_role("link", name="佐藤").click()
    organizer.get_by_text("A lost phone").first.click()
    organizer.get_by_role("button", name="Sign out everywhere").click()
    organizer.get_by_text("佐藤 is signed out everywhere").wait_for()
    for each in (phone, new_phone):
        each.goto("/more/")
        assert each.get_by_text("Members need no password").is_visible()
