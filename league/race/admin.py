from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from league.club.admin import EditAdmin, EditForm, with_fields
from league.models import Club, Season, Session
from league.models.club import writing
from league.models.race import season_year
from league.rulebook.kinds import POINTS
from rules.numbers import POINT
from rules.yakuman import NAMES

MAX_WEIGHT = 100


def check_weight(units: int) -> None:
    if not 0 <= units <= MAX_WEIGHT * POINT:
        raise ValidationError(_("Enter 0 to %(limit)d points.") % {"limit": MAX_WEIGHT})


@with_fields({key: POINTS.field(label=_(name), validators=[check_weight]) for key, name in NAMES.items()})
class SeasonForm(EditForm[Season]):
    def prepare(self) -> None:
        if self.instance.pk is None:
            latest = Season.objects.first()
            self.instance = Season.of_year(latest.year + 1 if latest else season_year(Club.load().tonight()))
            self.initial = {name: self.instance.serializable_value(name) for name in ("year", *Season.COPIED_SETTINGS)}
        self.initial = {**self.initial, **{key: POINTS.typed(self.instance.yakuman_points([key])) for key in NAMES}}

    def save(self, commit: bool = True) -> Season:
        self.instance.yakuman_weights = {key: self.cleaned_data[key] for key in NAMES}
        return super().save(commit)


@admin.register(Season)
class SeasonAdmin(EditAdmin[Season]):
    form = SeasonForm
    fixed_once_saved = ("year",)
    list_display = ("__str__", "rule_set", "minimum_games", "fee")
    list_select_related = ("rule_set",)
    fieldsets = (
        (None, {"fields": ("year", "rule_set", "minimum_games", "fee", "most_played", "win_rate")}),
        (
            _("Points for each yakuman"),
            {
                "fields": tuple(NAMES),
                "classes": ("compact",),
                "description": _("They decide the yakuman award, and add up over the yakuman in one hand."),
            },
        ),
    )

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Store the current season, so that it can be set up before its first game."""
        with writing():
            Season.start(season_year(Club.load().tonight()))
        return super().changelist_view(request, extra_context)

    def has_change_permission(self, request: HttpRequest, obj: Season | None = None) -> bool:
        return super().has_change_permission(request, obj) and not (obj and obj.closing)

    def must_stay(self, obj: Season) -> bool:
        is_current = obj.year == season_year(Club.load().tonight())
        return is_current or Session.objects.filter(date__range=obj.span).exists()
