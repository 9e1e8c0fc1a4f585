"""Who may change a game or a session."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from league.access import ClubRequest, Viewer
from league.models import Hanchan

CORRECTION_TIME = timedelta(days=1)


def may_correct(viewer: Viewer, hanchan: Hanchan) -> bool:
    if viewer.is_organizer:
        return True
    if not viewer.is_member or viewer.account is None or timezone.now() - hanchan.entered_at > CORRECTION_TIME:
        return False
    played = any(seat.member == viewer.member for seat in hanchan.seats.all())
    return played or hanchan.entered_by_id == viewer.account.pk


def why_not_correct() -> str:
    return _("Those who played or entered a game can change it for a day. After that, ask an organizer.")


def game_to_correct(request: ClubRequest, pk: int) -> Hanchan:
    hanchan = get_object_or_404(Hanchan.objects.whole(), pk=pk)
    if not may_correct(request.viewer, hanchan):
        raise PermissionDenied
    return hanchan
