"""Which games of a sheet the club already has."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import date
from itertools import combinations

from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from league.models import Hanchan, Revision
from league.play.entry import Entry, entry_from_json
from league.sheets.labels import labels_of
from league.sheets.reading.games import Heading


def match_stored(games: Sequence[tuple[Heading, Entry]], labelled: bool) -> tuple[set[int], set[int]]:
    """The positions of the games that are already there, and of those that contradict a stored game.

    Unless the sheet is `labelled`, its labels only count rows, and shift when a row is inserted.
    """
    if not games:
        return set(), set()
    days = [heading.date for heading, _entry in games]
    stored = _index(min(days), max(days), labelled)
    there: set[int] = set()
    differing: set[int] = set()
    claimed: set[int] = set()

    def claim(position: int, key: Hashable) -> None:
        """A stored game answers for one game of the sheet, so that two equal games stay two."""
        candidates = stored.get(key, [])
        while candidates and position not in there:
            if (hanchan := candidates.pop()) not in claimed:
                claimed.add(hanchan)
                there.add(position)

    for position, (heading, entry) in enumerate(games):
        claim(position, (heading.date, heading.label, entry.players, _values(entry)))
    for position, (heading, entry) in enumerate(games):
        claim(position, (heading.date, entry.players, _values(entry)))
    for position, (heading, entry) in enumerate(games):
        if labelled and position not in there and (heading.date, heading.label, frozenset(entry.players)) in stored:
            differing.add(position)
        else:  # a game typed in at the table may have its seats in another order than the sheet
            claim(position, (heading.date, _values(entry)))
    if not labelled:
        # A stored game that no row answers for may be a row that was edited since.
        for keys_of in (_near_keys, _row_keys) if there else (_near_keys,):
            for position, (heading, entry) in enumerate(games):
                if position not in there and position not in differing:
                    edited = (pk for key in keys_of(heading.date, heading.label, entry) for pk in stored.get(key, ()))
                    if hanchan := next((pk for pk in edited if pk not in claimed), None):
                        claimed.add(hanchan)
                        differing.add(position)
    return there, differing


def _row_keys(day: date, label: str, entry: Entry) -> list[Hashable]:
    return [(day, label, frozenset(entry.players))]


def _near_keys(day: date, _label: str, entry: Entry) -> list[Hashable]:
    """Two games of one table share one of these if two of the players ended on the same in both."""
    players = frozenset(entry.players)
    return [(day, players, frozenset(pair)) for pair in combinations(entry.outcome, 2)]


def _index(first: date, last: date, labelled: bool) -> dict[Hashable, list[int]]:
    """Game ids under every form that each game has ever had on those dates."""
    labels = labels_of(Hanchan.objects.filter(session__date__range=(first, last)))
    played_on = Cast(KT("snapshot__date"), TextField())  # or the bounds would be read as JSON
    revisions = Revision.objects.alias(day=played_on).filter(day__gte=str(first), day__lte=str(last))
    index = defaultdict(list)
    for hanchan, given, snapshot in revisions.values_list("hanchan", "hanchan__label", "snapshot").iterator():
        day, entry = date.fromisoformat(snapshot["date"]), entry_from_json(snapshot)
        values = _values(entry)
        keys: list[Hashable] = [(day, entry.players, values), (day, values)]
        for label in {given, labels.get(hanchan, given)}:
            keys += [(day, label, entry.players, values), *_row_keys(day, label, entry)]
        for key in keys if labelled else keys + _near_keys(day, given, entry):
            index[key].append(hanchan)
    return dict(index)


def _values(entry: Entry) -> Hashable:
    """What each player did, whatever the seats. Reasons are no values: few sheets have them."""
    who: dict[int | None, int] = dict(enumerate(entry.players))
    seats = frozenset(
        (player, facts.score, facts.points, facts.chips, facts.penalty, who.get(facts.busted_by), facts.yakitori)
        for player, facts in zip(entry.players, entry.game.seats, strict=True)
    )
    wins = sorted(
        (who[win.winner], tuple(sorted(win.keys)), win.won_by, who.get(win.discarder, 0), who.get(win.pao, 0))
        for win in entry.game.yakuman
    )
    return seats, entry.game.sticks, tuple(wins)
