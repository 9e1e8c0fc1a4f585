import pytest


@pytest.mark.parametrize(("accepted", "heading"), [("ja-JP,en;q=0.5", "ログイン"), ("en-GB,ja;q=0.5", "Sign in")])
def test_the_language_follows_the_browser(as_visitor, accepted, heading):
    assert f"<h1>{heading}</h1>" in as_visitor.get("/sign-in/", headers={"Accept-Language": accepted}).text


def test_a_chosen_language_outranks_the_browser(as_visitor):
    assert as_visitor.post("/language/", {"language": "ja", "next": "/sign-in/"}).url == "/sign-in/"
    assert "<h1>ログイン</h1>" in as_visitor.get("/sign-in/", headers={"Accept-Language": "en"}).text
