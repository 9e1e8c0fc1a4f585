def compared(client, one, other):
    response = client.get(f"/rules/{one}/compare/{other}/")
    rows = {str(row.label): row for _title, rows in response.context["groups"] for row in rows}
    assert response.text.count("≠ Differs") == sum(row.differs for row in rows.values())
    return rows


def test_only_what_differs_is_marked(as_member):
    rows = compared(as_member, "tenhou", "tenhou-whole")
    assert [label for label, row in rows.items() if row.differs] == ["Rounding of scores", "Rounding below zero"]


def test_our_default_is_no_difference(as_member):
    row = compared(as_member, "dame", "kandaimae")["Starting score"]
    assert (row.values, row.differs) == (["25,000", "25,000\xa0†"], False)


def test_a_setting_is_shown_only_for_the_rules_that_use_it(as_member):
    rows = compared(as_member, "dame", "sanma")
    assert rows["Red fives"].values == ["No", ""]
    assert "Chombo: penalty (pt)" not in rows


def test_equal_rules_say_so(as_member):
    assert "These two have the same settings." in as_member.get("/rules/dame/compare/dame/").text
