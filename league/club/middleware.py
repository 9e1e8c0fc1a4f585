from collections.abc import Callable

from django.http import HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_cache_control

from league.access import ClubRequest, Viewer
from league.models import Club

Handler = Callable[[ClubRequest], HttpResponseBase]


def club_middleware(get_response: Handler) -> Handler:
    def middleware(request: ClubRequest) -> HttpResponseBase:
        request.club = Club.load()
        request.viewer = Viewer(request.user, request.club)
        with timezone.override(request.club.time_zone):
            response = get_response(request)
        # Pages are personal and live: no proxy may hand one reader's page to another.
        patch_cache_control(response, private=True, no_cache=True)
        return response

    return middleware
