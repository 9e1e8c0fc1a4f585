import html
import re

from league.models import Season
from league.race.standings import Race


def set_season(year=2025, **settings):
    Season.objects.filter(pk=Season.start(year).pk).update(**settings)


def race(year=2025):
    return Race(Season.of_year(year))


def text_of(response):
    """What a reader sees, with one space wherever the markup had a tag."""
    return html.unescape(" ".join(re.sub(r"<[^>]*>", " ", response.text).split()))
