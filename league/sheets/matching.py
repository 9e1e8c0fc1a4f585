"""Which games of a sheet the club already has."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from datetime import date

from django.db.models import TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from league.models import Hanchan, Revision
from league.play.entry import Entry, entry_from_json
from league.sheets.labels import labels_of
from league.sheets.reading.games import Heading


def match_stored(games: Sequence[tuple[Heading, Entry]]) -> tuple[set[int], set[int]]:
    """The positions of the games that are already there, and of those that contradict a stored game."""
    if not games:
        return set(), set()
    days = [heading.date for heading, _entry in games]
    stored = _index(min(days), max(days))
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
        if position not in there and (heading.date, heading.label, frozenset(entry.players)) in stored:
            differing.add(position)
        else:  # a game typed in at the table may have its seats in another order than the sheet
            claim(position, (heading.date, _values(entry)))
    return there, differing


def _index(first: date, last: date) -> dict[Hashable, list[int]]:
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
            keys += [(day, label, entry.players, values), (day, label, frozenset(entry.players))]
        for key in keys:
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
