"""Links that sign in without a password. Their address exists only in a demo, and its own key signs them."""

from django.contrib.auth import login
from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.access import Audience, ClubRequest, allow
from league.models import Account


def sign_in_path(account: Account) -> str:
    return reverse("demo_sign_in", args=[signing.Signer(salt="demo", sep="/").sign(account.username)])


@allow(Audience.ANYONE)
def sign_in(request: ClubRequest, token: str) -> HttpResponse:
    try:
        username = signing.Signer(salt="demo", sep="/").unsign(token)
    except signing.BadSignature:
        raise Http404 from None
    login(request, get_object_or_404(Account, username=username, is_active=True))
    return redirect("home")
