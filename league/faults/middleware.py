"""Answers a request that the storage has failed with the cause, and a status that tells phones to send it again."""

import sys
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.sessions.backends.base import UpdateError
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from league.faults.causes import Cause, cause_of

Handler = Callable[[HttpRequest], HttpResponseBase]
_CAUSE = "nenkan.fault"


@receiver(got_request_exception)
def _note_cause(request: HttpRequest | None, **_signal: Any) -> None:
    """`process_exception` would see a view's errors, but not those of the middleware that first reads the database."""
    if request:
        request.META[_CAUSE] = cause_of(sys.exception())


def storage_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if cause := request.META.get(_CAUSE):
            # A full disk shows only at the commit, when a message may already say "saved". Reading drops it.
            list(messages.get_messages(request))
            return _unavailable(request, cause)
        _spare_the_page(request)
        return response

    return middleware


def _unavailable(request: HttpRequest, cause: Cause) -> HttpResponse:
    response: HttpResponse
    if request.headers.get("Accept") == "application/json":
        response = JsonResponse({"cause": cause.label}, status=503)
    else:
        context = {"cause": cause.label, "was_a_form": request.method == "POST"}
        response = HttpResponse(render_to_string("faults/unavailable.html", context), status=503)
    add_never_cache_headers(response)
    return response


def _spare_the_page(request: HttpRequest) -> None:
    """Django replaces a page with an error if it cannot renew the reader's sign-in. That can wait."""
    if request.session.modified and request.session.session_key:
        try:
            request.session.save()
        except UpdateError as error:
            request.session.modified = cause_of(error) is None
