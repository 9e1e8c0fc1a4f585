"""Recording who comes and goes."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from league.models import Account, Session
from league.models.club import writing
from league.models.night import Attendance
from league.night.company import company_of
from league.people.picker import picked_members
from league.play.sessions import opened
from rules.refusal import Refusal

MAX_COMPANY = 400


def mark_attendance(session: Session, arrived: Sequence[str], gone: Collection[int], by: Account | None) -> Session:
    """Apply one phone's changes and leave everyone else alone. `arrived` holds the picker's choices."""
    with writing():
        session = opened(session, by)
        members = set(picked_members(arrived))
        company = company_of(session)
        if len({member.pk for member in company.here}.difference(gone) | members) > MAX_COMPANY:
            raise Refusal(_("Up to %(limit)d people can be at one session.") % {"limit": MAX_COMPANY})
        leavers = company.played.intersection(gone) - members
        session.attendance.filter(member__in={*members, *gone}).delete()
        Attendance.objects.bulk_create(
            Attendance(session=session, member_id=member, has_left=member in leavers) for member in members | leavers
        )
    return session
