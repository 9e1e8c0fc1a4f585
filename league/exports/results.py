"""The club's games as a results file, with all that an empty club needs to reach the same standings."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from datetime import date
from typing import Any

from league.exports.output import spreadsheet_csv
from league.models import Hanchan, Member, NightChips, Season, Seat, Session
from league.models.race import default_yakuman_weights
from league.sheets.labels import labels_of
from league.sheets.reading.columns import COLUMNS
from league.sheets.reading.terms import SEASON_SETTINGS
from league.sheets.reading.text import UNKNOWN, escape_entry, join_entries
from rules.models import RuleSet, RuleVersion
from rules.numbers import in_points
from rules.presets import PRESETS
from rules.values import Rules
from scoring.game import WonBy

Cells = dict[str, object]  # by column; a `str` is text, and anything else a value


def results_csv(rows: Iterable[Cells]) -> bytes:
    return spreadsheet_csv(COLUMNS, ([row.get(column) for column in COLUMNS] for row in rows))


def result_rows(season: Season | None) -> Iterator[Cells]:
    """Of one season, or of all. Voided games are left out. What holds for many rows is said on the first of them."""
    span = (season.first_day, season.last_day) if season else (date.min, date.max)
    stored = Hanchan.objects.filter(session__date__range=span)
    games: dict[Session, list[Hanchan]] = defaultdict(list)
    for hanchan in stored.whole().exclude(status=Hanchan.Status.VOIDED).order_by("number").iterator(500):
        games[hanchan.session].append(hanchan)
    labels = labels_of(stored)  # after the games, so that one entered meanwhile does not lack its label
    chips: dict[Session, list[NightChips]] = defaultdict(list)
    counts = NightChips.objects.filter(session__date__range=span).order_by("pk")
    for count in counts.select_related("session", "member", "rule_version__rule_set"):
        chips[count.session].append(count)

    said: set[Hashable] = set()

    def is_new(subject: Hashable) -> bool:
        new = subject not in said
        said.add(subject)
        return new

    numbers: Counter[date] = Counter()
    for session in sorted({*games, *chips}, key=lambda session: (session.date, session.pk)):
        numbers[session.date] += 1
        number = numbers[session.date]
        for member, version, row in _session_rows(games[session], chips[session], labels):
            row |= {"date": session.date, "player": member.name, "session_number": number if number > 1 else None}
            row |= {"rules": version.rule_set.key, "rules_version": version.number}
            if member.stand_in and is_new(member):
                row["stand_in"] = 1
            if is_new(session):
                row |= _session_terms(session)
            if is_new(version):
                row["rules_settings"] = _json(_rules_settings(version.rule_set, version.rules))
            if is_new(session.year):
                row["season_settings"] = _json(_season_settings(Season.of_year(session.year)))
            yield row


def _session_rows(
    games: Iterable[Hanchan], chips: Iterable[NightChips], labels: dict[int, str]
) -> Iterator[tuple[Member, RuleVersion, Cells]]:
    for hanchan in games:
        seats = list(hanchan.seats.all())
        label = labels[hanchan.pk]
        for seat in seats:
            row = _seat_cells(seat, [each.member.name for each in seats])
            row["game"] = int(label) if re.fullmatch("[1-9][0-9]{0,14}", label) else label
            row["game_status"] = None if seat.counted else hanchan.status
            if seat.wind == 0:
                row |= {"sticks": hanchan.sticks or None, "gap_reason": hanchan.gap_reason}
            yield seat.member, hanchan.rule_version, row
    for count in chips:
        yield count.member, count.rule_version, {"night_chips": count.chips}


def _seat_cells(seat: Seat, names: list[str]) -> Cells:
    def entry(wind: int | None) -> str:
        return "" if wind is None else escape_entry(names[wind])

    wins = list(seat.yakuman.all())
    return {
        "seat": seat.wind + 1,
        "score": seat.score,
        "place": seat.place if seat.counted else None,
        "points": in_points(seat.game_points) if seat.counted or seat.score is None else None,
        "chips": seat.chips or None,
        "penalty": in_points(seat.penalty) or None,
        "penalty_reason": seat.penalty_reason,
        "busted_by": None if seat.busted_by is None else names[seat.busted_by],
        "yakitori": 1 if seat.yakitori else None,
        "yakuman": join_entries("+".join(win.keys) for win in wins),
        "yakuman_from": join_entries(UNKNOWN if win.won_by == WonBy.UNKNOWN else entry(win.discarder) for win in wins),
        "yakuman_pao": join_entries(entry(win.pao) for win in wins),
    }


def _session_terms(session: Session) -> Cells:
    return {
        "session_title": session.title,
        "session_in_race": None if session.in_race else 0,
        "session_uma": " ".join(str(in_points(value)) for value in session.uma or ()),
        "session_rate": session.rate,
    }


def _rules_settings(rule_set: RuleSet, rules: Rules) -> dict[str, Any]:
    name = {} if rule_set.key in PRESETS else {"name": rule_set.name}
    return name | _changes(rules.as_dict(), Rules().as_dict())


def _season_settings(season: Season) -> dict[str, Any]:
    settings = {"rules": season.rule_set.key} | {name: getattr(season, name) for name in SEASON_SETTINGS}
    if weights := _changes(season.yakuman_weights, default_yakuman_weights()):
        settings["yakuman_weights"] = weights
    return settings | {"rules_settings": _rules_settings(season.rule_set, season.rule_set.rules)}


def _changes(values: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value != defaults.get(name)}


def _json(settings: dict[str, Any]) -> str:
    return json.dumps(settings, ensure_ascii=False, separators=(",", ":"))
