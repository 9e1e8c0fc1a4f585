"""The organizers' list of members, and the page that edits one."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from league.access import Audience, ClubRequest, allow
from league.models import Member
from league.people.editing import ChangedMeanwhile, add_member, change_member, details_of, why_active_is_fixed
from league.people.forms import MemberForm, NewMemberForm
from league.people.search import find_members
from league.requests import posted
from rules.refusal import Refusal

MEMBERS_A_PAGE = 50


def search_context(request: ClubRequest, without: Member | None = None) -> dict[str, Any]:
    text = request.GET.get("q", "")
    found = [each for each in find_members(text) if each.member != without]
    return {"q": text, "page": Paginator(found, MEMBERS_A_PAGE).get_page(request.GET.get("page"))}


@allow(Audience.ORGANIZERS)
def people(request: ClubRequest) -> HttpResponse:
    form = NewMemberForm(posted(request))
    if form.is_valid():
        try:
            member = add_member(form.details())
        except Refusal as refusal:
            form.add_error("name", str(refusal))
        else:
            messages.success(request, _("%(member)s is added.") % {"member": member})
            return redirect("people")
    return render(request, "people/list.html", {"form": form, **search_context(request)})


@allow(Audience.ORGANIZERS)
def person(request: ClubRequest, pk: int) -> HttpResponse:
    member, by = get_object_or_404(Member, pk=pk), request.viewer.account
    assert by is not None
    form = MemberForm(posted(request), details_of(member), why_active_is_fixed(member, by))
    theirs = None
    if form.is_valid():
        typed = form.cleaned_data
        try:
            member = change_member(pk, form.details(), by, seen=typed["seen"], keep_old_name=typed["keep_old_name"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, ChangedMeanwhile):
                form.mark_seen(theirs := refusal.now)
        else:
            messages.success(request, _("%(member)s is saved.") % {"member": member})
            return redirect("person", pk)
    return render(request, "people/person.html", {"member": member, "form": form, "theirs": theirs})
