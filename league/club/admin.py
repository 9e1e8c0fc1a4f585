"""The admin site, what all of its pages share, and the club's own page."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any, TypeVar
from zlib import crc32

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as _auth_admin  # noqa: F401 (it registers Group, which we then remove)
from django.contrib.auth.models import Group
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.access import Audience, ClubRequest, allow
from league.models import Club
from league.models.club import writing

M = TypeVar("M", bound=Model)
FormClass = TypeVar("FormClass", bound="type[EditForm[Any]]")


@allow(Audience.ANYONE)
def to_sign_in(request: ClubRequest) -> HttpResponse:
    """Stands in for the admin's login page, so that the club has one sign-in form."""
    if request.viewer.account is None:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect("admin:index")


admin.site.login = to_sign_in  # type: ignore[method-assign, assignment]
admin.site.index_title = _("Admin")
admin.site.enable_nav_sidebar = False
admin.site.unregister(Group)


class EditForm(forms.ModelForm[M]):
    """Refuses, once, to overwrite what another admin saved after this form was opened."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.prepare()
        self.marks = {name: self._mark(name) for name in self.fields if name != "seen"}
        self.initial = {**self.initial, "seen": " ".join(self.marks.values())}

    def prepare(self) -> None:
        """Fit the fields and their initial values to the instance."""

    def _mark(self, name: str) -> str:
        stored = self.get_initial_for_field(self.fields[name], name)
        return f"{crc32(f'{name}={stored}'.encode()):x}"

    def clean(self) -> dict[str, Any]:
        super().clean()
        seen = self.cleaned_data.get("seen", "").split()
        lost = [str(self[name].label) for name in self.changed_data if name != "seen" and self.marks[name] not in seen]
        if self.instance.pk and seen and lost:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = self.initial["seen"]
            message = _(
                "Someone else changed these after you opened the page: %(fields)s. "
                "Open the page afresh to see their values, or save again to replace them with yours."
            )
            self.add_error(None, message % {"fields": ", ".join(lost)})
        return self.cleaned_data


def with_fields(fields: Mapping[str, forms.Field]) -> Callable[[FormClass], FormClass]:
    """Declare fields that are made from data. The admin accepts only declared ones in a fieldset."""

    def declare(form: FormClass) -> FormClass:
        form.declared_fields.update(fields)
        return form

    return declare


class EditAdmin(admin.ModelAdmin[M]):
    """Checks and saves under the club's write lock. It has no bulk actions, which would skip the checks."""

    actions = None
    view_on_site = False
    fixed_once_saved: tuple[str, ...] = ()

    def get_readonly_fields(self, request: HttpRequest, obj: M | None = None) -> tuple[str, ...]:
        return self.fixed_once_saved if obj else ()

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with writing() if request.method == "POST" else nullcontext():
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with writing() if request.method == "POST" else nullcontext():
            return super().delete_view(request, *args, **kwargs)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and self.must_stay(obj))

    def must_stay(self, obj: M) -> bool:
        return True


class ClubForm(EditForm[Club]):
    pass


@admin.register(Club)
class ClubAdmin(EditAdmin[Club]):
    form = ClubForm
    fields = ("name", "time_zone", "public", "night_ends_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Club:
        return Club.load()

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        return redirect("admin:league_club_change", Club.load().pk)
