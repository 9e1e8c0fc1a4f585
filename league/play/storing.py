"""The one place that writes a game's rows. The operations in `league.play.games` call it inside `writing`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, cast
from uuid import UUID

from django.db import connection
from django.db.models import Field, Model
from django.utils import timezone
from django.utils.translation import gettext as _

from league.models import Account, Hanchan, Revision, Seat, Yakuman
from league.models.play import MAX_REASON_LENGTH
from league.play.entry import Entry, entry_to_json
from rules.refusal import Refusal
from rules.values import Rules
from scoring.checks import describe_gap, gap_of
from scoring.settlement import SeatResult, settle

Row = dict[str, Any]  # by column
_CHANGING_FIELDS = ("rule_version", "status", "sticks", "gap", "gap_reason", "revision")


class GapRefusal(Refusal):
    """The game does not add up, and is neither left pending nor accepted."""


@dataclass(frozen=True, slots=True)
class Change:
    """What a game is to become. The hanchan, new or stored, names the session and the rule version."""

    hanchan: Hanchan
    entry: Entry
    voided: bool = False
    token: UUID | None = None


def settle_entry(entry: Entry, rules: Rules) -> tuple[SeatResult, ...]:
    """Every check that storing makes, and the results that it would store."""
    if len(set(entry.players)) != len(entry.game.seats):
        raise Refusal(_("The same player is in two seats."))
    _check_reasons(entry.gap_reason, *(facts.penalty_reason for facts in entry.game.seats))
    results = settle(entry.game, rules)
    if gap_of(entry.game, rules) and not (entry.gap_reason or entry.pending):
        raise GapRefusal(describe_gap(entry.game, rules))
    return results


def _check_reasons(*reasons: str) -> None:
    if max(map(len, reasons)) > MAX_REASON_LENGTH:
        raise Refusal(_("A reason can have up to %(limit)d characters.") % {"limit": MAX_REASON_LENGTH})


def store(changes: Sequence[Change], action: Revision.Action, by: Account | None, reason: str = "") -> None:
    _check_reasons(reason)
    settled = [(change, _settle(change)) for change in changes]

    stored = [change.hanchan for change in changes if change.hanchan.pk]
    Seat.objects.filter(hanchan__in=stored).delete()
    Hanchan.objects.bulk_update(stored, _CHANGING_FIELDS)
    now = timezone.now()
    _create([change.hanchan for change in changes if not change.hanchan.pk], now)

    _insert(Seat, [seat for change, results in settled for seat in _seats(change, results)])
    Yakuman.objects.bulk_create(_wins([change for change in changes if change.entry.game.yakuman]))
    shared = {"action": action.value, "reason": reason, "by": str(by or ""), "at": _prepared(Revision, "at", now)}
    _insert(Revision, [_revision(change, results) | shared for change, results in settled])


def _insert(model: type[Model], rows: Sequence[Row]) -> None:
    """Rows of plain values. `bulk_create` would spend most of an import's time on preparing them one by one."""
    if rows:
        quote = connection.ops.quote_name
        columns, marks = ", ".join(map(quote, rows[0])), ", ".join(["%s"] * len(rows[0]))
        with connection.cursor() as cursor:
            statement = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
            cursor.executemany(statement, [tuple(row.values()) for row in rows])


def _create(games: Sequence[Hanchan], now: datetime) -> None:
    if not games:
        return
    columns = [field.attname for field in Hanchan._meta.concrete_fields if not field.primary_key]
    shared = {"entered_at": _prepared(Hanchan, "entered_at", now)}
    _insert(Hanchan, [{column: getattr(game, column) for column in columns} | shared for game in games])
    sessions, lowest = {game.session_id for game in games}, min(game.number for game in games)
    rows = Hanchan.objects.filter(session__in=sessions, number__gte=lowest).values_list("pk", "session", "number")
    ids = {(session, number): pk for pk, session, number in rows}
    for game in games:
        game.pk, game.entered_at = ids[game.session_id, game.number], now
        game._state.adding, game._state.db = False, connection.alias


def _wins(changes: Sequence[Change]) -> Iterator[Yakuman]:
    seats = Seat.objects.filter(hanchan__in=[change.hanchan for change in changes])
    ids = {(hanchan, wind): pk for pk, hanchan, wind in seats.values_list("pk", "hanchan", "wind")}
    for change in changes:
        for win in change.entry.game.yakuman:
            seat = ids[change.hanchan.pk, win.winner]
            yield Yakuman(seat_id=seat, keys=win.keys, won_by=win.won_by, discarder=win.discarder, pao=win.pao)


def _settle(change: Change) -> tuple[SeatResult, ...]:
    hanchan, entry, rules = change.hanchan, change.entry, change.hanchan.rules
    hanchan.session.check_open()
    results = settle_entry(entry, rules)
    hanchan.sticks = entry.game.sticks
    hanchan.gap = gap_of(entry.game, rules)
    hanchan.gap_reason = entry.gap_reason if hanchan.gap else ""
    hanchan.revision += 1
    if change.voided:
        hanchan.status = Hanchan.Status.VOIDED
    elif hanchan.gap and not hanchan.gap_reason:
        hanchan.status = Hanchan.Status.PENDING
    else:
        hanchan.status = Hanchan.Status.COUNTED
    return results


def _seats(change: Change, results: Sequence[SeatResult]) -> Iterator[Row]:
    hanchan, session, rules = change.hanchan, change.hanchan.session, change.hanchan.rule_version.rules
    counted = hanchan.status == Hanchan.Status.COUNTED
    seats = zip(change.entry.players, change.entry.game.seats, results, strict=True)
    for wind, (player, facts, result) in enumerate(seats):
        yield {
            "hanchan_id": hanchan.pk,
            "wind": wind,
            "member_id": player,
            "score": facts.score,
            "chips": facts.chips,
            "penalty": facts.penalty,
            "penalty_reason": facts.penalty_reason,
            "busted_by": facts.busted_by,
            "yakitori": facts.yakitori,
            "place": result.place,
            "busted": facts.score is not None and rules.is_bust(facts.score),
            "game_points": result.game_points,
            "chip_points": result.chip_points,
            "shugi": result.shugi,
            "race_points": result.race_points,
            "date": session.date.isoformat(),
            "table_size": rules.players,
            "counted": counted,
            "race_year": session.year if counted and session.in_race else None,
        }


def _revision(change: Change, results: Sequence[SeatResult]) -> Row:
    return {
        "hanchan_id": change.hanchan.pk,
        "number": change.hanchan.revision,
        "token": change.token and _prepared(Revision, "token", change.token),
        "snapshot": _prepared(Revision, "snapshot", _snapshot(change, results)),
    }


def _prepared(model: type[Model], name: str, value: object) -> object:
    """As this database stores it in that field."""
    return cast("Field[Any, Any]", model._meta.get_field(name)).get_db_prep_save(value, connection)


def _snapshot(change: Change, results: Sequence[SeatResult]) -> dict[str, object]:
    hanchan = change.hanchan
    return entry_to_json(change.entry) | {
        "gap_reason": hanchan.gap_reason,
        "status": hanchan.status,
        "rule_version": hanchan.rule_version_id,
        "date": hanchan.session.date.isoformat(),
        "in_race": hanchan.session.in_race,
        "places": [result.place for result in results],
        "points": [result.game_points for result in results],
    }
