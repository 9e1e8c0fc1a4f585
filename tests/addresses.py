"""Every address with its audience, and a club in which each one has something to show.

The audiences are written out here, apart from the views, so that a view cannot open itself up unnoticed.
"""

from dataclasses import dataclass, field

from django.urls import reverse

from league.access import Audience
from league.play.games import correct_game
from scoring.game import WonBy, YakumanWin
from tests.factories import make_entry, make_session, play

ANYONE, READERS, MEMBERS, ORGANIZERS = Audience.ANYONE, Audience.READERS, Audience.MEMBERS, Audience.ORGANIZERS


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


ADDRESSES = [
    # The club
    Address("health", ANYONE),
    Address("language", ANYONE, post={"language": "en"}),
    Address("more", READERS),
    Address("set_up", ANYONE, ("bad_secret",), status=(404,)),
    Address("sign_in", ANYONE),
    Address("sign_out", ANYONE, post={}),
    # Games
    Address("edit_hanchan", MEMBERS, ("hanchan",)),
    Address("hanchan", READERS, ("hanchan",)),
    Address("new_hanchan", MEMBERS),
    Address("preview_edit", MEMBERS, ("hanchan",), post={}),
    Address("preview_new", MEMBERS, post={}),
    Address("restore_hanchan", MEMBERS, ("hanchan",), post={}),
    Address("undo_change", MEMBERS, ("hanchan", "revision"), post={"seen_revision": 2}),
    Address("void_hanchan", MEMBERS, ("hanchan",), post={}),
    # Sessions
    Address("edit_session", ORGANIZERS, ("session",)),
    Address("new_session", MEMBERS),
    Address("session", READERS, ("session",)),
    Address("sessions", READERS),
    Address("tonight", READERS),
    # The race
    Address("awards", READERS, ("year",)),
    Address("home", READERS),
    Address("standings", READERS, ("year",)),
    Address("yakuman", READERS),
    # Statistics
    Address("member", READERS, ("member",)),
]


def furnish(players):
    """Tonight, with a corrected game that the first of `players` may still change."""
    session = make_session()
    hanchan = play(session, players)
    win = YakumanWin(0, ("daisangen",), WonBy.RON, 1)
    correct_game(hanchan, make_entry(players, yakuman=[win]), None, seen_revision=1)
    return {
        "session": session.pk,
        "hanchan": hanchan.pk,
        "revision": 2,
        "year": session.year,
        "member": players[1].pk,
        "bad_secret": "not-the-secret",
    }
