"""Every address with its audience, and a club in which each one has something to show.

The audiences are written out apart from the views, so that a view cannot open itself up unnoticed. Each area's
`addresses.py` has its `ADDRESSES` and may have a `furnish(things, players)` that returns more things.
"""

from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from django.urls import reverse

from league.access import Audience
from league.play.games import correct_game
from scoring.game import WonBy, YakumanWin
from tests.factories import make_entry, make_session, play

ANYONE, READERS, MEMBERS, ORGANIZERS = Audience.ANYONE, Audience.READERS, Audience.MEMBERS, Audience.ORGANIZERS
ADMINS = Audience.ADMINS


@dataclass(frozen=True)
class Address:
    name: str
    audience: Audience
    args: tuple[str, ...] = ()  # keys of what `furnish` returns
    post: dict | None = None  # for an address that only takes a form
    status: tuple[int, ...] = field(default=(200, 302), kw_only=True)  # for those in the audience

    def url(self, things):
        return reverse(self.name, args=[things[arg] for arg in self.args])

    def visit(self, client, things):
        return client.get(self.url(things)) if self.post is None else client.post(self.url(things), self.post)


def areas():
    paths = sorted(Path(__file__).parent.glob("*/addresses.py"))
    return [import_module(f"tests.{path.parent.name}.addresses") for path in paths]


def all_addresses():
    return [address for area in areas() for address in area.ADDRESSES]


def furnish(players):
    """Tonight, with a corrected game that the first of `players` may still change."""
    session = make_session()
    hanchan = play(session, players)
    win = YakumanWin(0, ("daisangen",), WonBy.RON, 1)
    correct_game(hanchan, make_entry(players, yakuman=[win]), None, seen_revision=1)
    things = {
        "session": session.pk,
        "hanchan": hanchan.pk,
        "revision": 2,
        "year": session.year,
        "member": players[1].pk,
        "bad_secret": "not-the-secret",
    }
    for area in areas():
        if hasattr(area, "furnish"):
            things |= area.furnish(things, players)
    return things
