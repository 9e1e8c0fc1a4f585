"""The club's own text: a line is a heading after #, a list item after - or ・, and otherwise a paragraph."""

import re
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import get_language

from rules.models import RuleSet

# A hyphen needs its space, or a line that opens with -1,000 would lose its minus.
LINE = re.compile(r"(?:(?P<heading>[#＃]+)|(?P<item>[-*]\s|・))?\s*(?P<words>.*)")


@dataclass(frozen=True)
class Topic:
    title: str
    blocks: list[tuple[bool, list[str]]]  # whether they are a list's items, and the lines


@dataclass(frozen=True)
class ClubText:
    language: str
    topics: list[Topic]


def club_text(rule_set: RuleSet) -> ClubText:
    """In the reader's language, or else in the one that the club wrote."""
    if rule_set.english_text and (get_language() == "en" or not rule_set.text):
        return ClubText("en", read_topics(rule_set.english_text))
    return ClubText("ja", read_topics(rule_set.text))


def read_topics(text: str) -> list[Topic]:
    parts: list[tuple[str, list[re.Match[str]]]] = [("", [])]
    for line in text.splitlines():
        if (match := LINE.match(line.strip())) and match["words"]:
            if match["heading"]:
                parts.append((match["words"], []))
            else:
                parts[-1][1].append(match)
    return [Topic(title, _blocks(lines)) for title, lines in parts if title or lines]


def _blocks(lines: list[re.Match[str]]) -> list[tuple[bool, list[str]]]:
    runs = groupby(lines, key=lambda line: bool(line["item"]))
    return [(is_list, [line["words"] for line in run]) for is_list, run in runs]
