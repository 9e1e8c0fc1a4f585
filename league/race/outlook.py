"""Where one member stands, and how far it is to each thing worth playing for."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.race.awards import BOOBY, THIRD
from league.race.movement import Movement
from league.race.ranking import Standing
from league.race.standings import Race
from rules.numbers import in_points, write_number, write_points

Fact = tuple[str, str]  # a label and its figure


@dataclass(frozen=True, slots=True)
class Outlook:
    row: Standing
    rank: int  # for someone short of the minimum, the one that their points would give
    shared: bool
    needed: int
    move: str
    gain: int | None
    facts: list[Fact]


def outlook_of(race: Race, row: Standing, movement: Movement | None) -> Outlook:
    others = [other for other in race.ranked if other is not row]
    ahead = [other for other in others if other.points > row.points]
    facts = [_next_rank(row, others, ahead), _prizes(row, others), _booby(race, row, others)]
    return Outlook(
        row=row,
        rank=len(ahead) + 1,
        shared=any(other.points == row.points for other in others),
        needed=race.season.minimum_games - row.games,
        move=_move(row, movement) if movement and row.rank else "",
        gain=movement.gains.get(row.member) if movement else None,
        facts=[] if race.closing else [fact for fact in facts if fact],
    )


def _move(row: Standing, movement: Movement) -> str:
    climb = movement.climb(row)
    if climb is None:
        return _("newly ranked")
    if climb == 0:
        return _("same rank")
    return (_("up %(ranks)d") if climb > 0 else _("down %(ranks)d")) % {"ranks": abs(climb)}


def _next_rank(row: Standing, others: list[Standing], ahead: list[Standing]) -> Fact | None:
    if ahead and ahead[-1].rank == THIRD.position:
        return None  # the distance to the prizes says it
    if ahead:
        return _("To rank %(rank)d") % {"rank": ahead[-1].rank}, _gap(row, ahead[-1])
    return (_("Your lead"), _gap(row, others[0])) if others else None


def _prizes(row: Standing, others: list[Standing]) -> Fact | None:
    if len(others) < THIRD.position:
        return None
    rival = others[THIRD.position - 1]
    return _("To the top 3") if rival.points > row.points else _("Top 3 margin"), _gap(row, rival)


def _booby(race: Race, row: Standing, others: list[Standing]) -> Fact | None:
    """Second from the bottom is anywhere between the lowest two of the others, unless that is also first."""
    if len(others) < -BOOBY.position or row.points == others[0].points == others[-2].points:
        return None
    changes = [others[-1].points - row.points, others[-2].points - row.points]
    if row.member in race.outcome(BOOBY).winners:
        label = _("Booby: yours within")
    else:
        label, changes = _("To the booby"), sorted(changes, key=abs)
    near, far = map(write_points, changes)
    return label, near if near == far else _("%(near)s to %(far)s") % {"near": near, "far": far}


def _gap(row: Standing, other: Standing) -> str:
    return write_number(in_points(abs(other.points - row.points)))
