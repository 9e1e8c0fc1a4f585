"""Who came to a session, and who is still there."""

from dataclasses import dataclass

from league.models import Hanchan, Member, Seat, Session
from league.models.night import Attendance


@dataclass(frozen=True)
class Company:
    came: list[Member]
    left: set[int]
    played: set[int]

    @property
    def here(self) -> list[Member]:
        return [member for member in self.came if member.pk not in self.left]


def company_of(session: Session) -> Company:
    ticked = dict(Attendance.objects.filter(session=session.pk or 0).values_list("member", "has_left"))
    games = Hanchan.objects.filter(session=session.pk or 0).exclude(status=Hanchan.Status.VOIDED)
    played = set(Seat.objects.filter(hanchan__in=games).values_list("member", flat=True))
    came = Member.objects.filter(pk__in={*ticked, *played}).order_by("reading", "name")
    return Company(list(came), {member for member, has_left in ticked.items() if has_left}, played)
