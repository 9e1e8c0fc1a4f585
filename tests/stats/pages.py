from django.urls import reverse


def measures(client, member, **query):
    """Each measure on a member's page, as it is written."""
    sections = client.get(member.get_absolute_url(), {"season": 2025} | query).context["sections"]
    return {fact["measure"].key: fact["text"] for section in sections.values() for fact in section["facts"]}


def club_page(client, name, **query):
    return client.get(reverse(name), {"season": 2025} | query)


def ranking(client, measure, **query):
    page = club_page(client, "rankings", **{"measure": measure, "minimum": 1} | query)
    return lines([*page.context["ranked"], *page.context["unranked"]])


def lines(rows):
    return [f"{row['rank']} {row['name']} {row['text']}".strip() for row in rows]
