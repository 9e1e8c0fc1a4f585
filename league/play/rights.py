"""Who may change a game or a session."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from league.access import ClubRequest, Viewer
from league.models import Hanchan
from league.models.race import SeasonClosed

CORRECTION_TIME = timedelta(days=1)


def may_correct(viewer: Viewer, hanchan: Hanchan) -> bool:
    if hanchan.session.locked:
        return False
    if viewer.is_organizer:
        return True
    if not viewer.is_member or viewer.account is None or timezone.now() - hanchan.entered_at > CORRECTION_TIME:
        return False
    played = any(seat.member == viewer.member for seat in hanchan.seats.all())
    return played or hanchan.entered_by_id == viewer.account.pk


def why_not_correct(hanchan: Hanchan) -> str:
    if hanchan.session.locked:
        return str(SeasonClosed(hanchan.session.year))
    return _("Those who played or entered a game can change it for a day. After that, ask an organizer.")


def game_to_correct(request: ClubRequest, pk: int) -> Hanchan:
    hanchan = get_object_or_404(Hanchan.objects.whole(), pk=pk)
    if not may_correct(request.viewer, hanchan):
        raise PermissionDenied(why_not_correct(hanchan))
    return hanchan
