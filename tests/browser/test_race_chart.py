from tests.browser.entry_form import expect
from tests.factories import make_session, play


def test_a_member_reads_a_day_by_tap_or_key_and_chooses_other_lines(open_page, as_member, players):
    for day in ("2025-05-01", "2025-06-01", "2025-07-01"):
        play(make_session(day), players)
    page = open_page(as_member.account, has_touch=True)
    page.goto("/seasons/2025/")
    page.get_by_role("link", name="Chart ›").click()
    day, values = page.locator(".chart-step > b"), page.locator(".chart-values b")
    expect(values).to_have_text(["+150", "+30", "−60", "−120"])

    page.locator(".chart-frame").tap(position={"x": 150, "y": 100})
    expect(day).to_have_text("June 1, 2025")
    expect(values).to_have_text(["+100", "+20", "−40", "−80"])
    page.get_by_role("slider").press("ArrowLeft")
    expect(values).to_have_text(["+50", "+10", "−20", "−40"])

    page.get_by_role("checkbox", name="鈴木").uncheck()
    page.get_by_role("button", name="Draw these lines").click()
    expect(page.locator(".series text")).to_have_text(["伊藤", "田中", "佐藤"])
