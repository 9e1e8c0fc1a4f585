"""What a merge does with each kind of row that points at the member who goes."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from league.models import FeePayment, Member, NightChips
from league.models.night import Attendance, DrawnSeat, DrawnTable

Treatment = Callable[[QuerySet[Any], str, Member], None]  # the rows, their field that holds the member, the kept one


def _move(rows: QuerySet[Any], field: str, kept: Member) -> None:
    rows.update(**{field: kept})


def _drop(rows: QuerySet[Any], field: str, kept: Member) -> None:
    rows.delete()


def _add_up_chips(rows: QuerySet[NightChips], field: str, kept: Member) -> None:
    """Two people may have counted chips on one night without sharing a table."""
    for own in kept.night_chips.filter(session__in=rows.values("session")):
        other = rows.get(session=own.session_id)
        other.delete()
        own.chips += other.chips
        own.chip_points += other.chip_points
        own.race_points += other.race_points
        if own.chips:
            own.save()
        else:
            own.delete()
    _move(rows, field, kept)


def _attend_once(rows: QuerySet[Attendance], field: str, kept: Member) -> None:
    own = Attendance.objects.filter(member=kept)
    own.filter(session__in=rows.filter(has_left=False).values("session")).update(has_left=False)
    rows.filter(session__in=own.values("session")).delete()
    _move(rows, field, kept)


def _draw_once(rows: QuerySet[DrawnSeat], field: str, kept: Member) -> None:
    """A table that would give one person a second seat in the draw cannot be played."""
    drawn_in = DrawnSeat.objects.filter(member=kept).values("table__session")
    DrawnTable.objects.filter(seats__in=rows, session__in=drawn_in).delete()
    _move(rows, field, kept)


def _pay_once(rows: QuerySet[FeePayment], field: str, kept: Member) -> None:
    rows.filter(season__in=kept.fee_payments.values("season")).delete()
    _move(rows, field, kept)


TREATMENTS: dict[str, Treatment] = {
    "Alias.member": _move,
    "Attendance.member": _attend_once,
    "DrawnSeat.member": _draw_once,
    "FeePayment.member": _pay_once,
    "LiveSeat.member": _move,
    "Merge.kept": _move,
    "NightChips.member": _add_up_chips,
    "PersonalLink.member": _drop,  # it would sign its holder in as someone else
    "Seat.member": _move,
}


def relations_to_member() -> dict[str, Any]:
    """Every foreign key to a member, those of many-to-many tables and those without a reverse name included."""
    keys = [
        relation.remote_field
        for relation in Member._meta.get_fields(include_hidden=True)
        if relation.auto_created and (relation.one_to_many or relation.one_to_one)
    ]
    return {f"{key.model.__name__}.{key.name}": key for key in keys if key}


def hand_over(gone: Member, kept: Member) -> None:
    for name, key in relations_to_member().items():
        TREATMENTS[name](key.model.objects.filter(**{key.name: gone}), key.name, kept)
