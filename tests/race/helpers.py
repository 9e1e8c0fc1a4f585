import html
import re
from dataclasses import replace

from league.models import Season
from league.race.standings import Race
from rules.models import RuleSet
from tests.factories import make_session


def set_season(year=2025, **settings):
    Season.objects.filter(pk=Season.start(year).pk).update(**settings)


def race(year=2025):
    return Race(Season.of_year(year))


def text_of(response):
    """What a reader sees, with one space wherever the markup had a tag."""
    return html.unescape(" ".join(re.sub(r"<[^>]*>", " ", response.text).split()))


def chip_session(day):
    """Under the default rules, but with chips of 1 pt that count for the race."""
    rule_set = RuleSet.objects.get(key="dame")
    rule_set.revise(replace(rule_set.rules, chips=True, chip_value=1000, chips_and_shugi_in_race=True))
    return make_session(day)
