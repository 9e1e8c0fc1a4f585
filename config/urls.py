from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("league.club.urls")),
    path("", include("league.joining.urls")),
    path("", include("league.people.urls")),
    path("", include("league.night.urls")),
    path("", include("league.play.urls")),
    path("", include("league.race.urls")),
    path("", include("league.stats.urls")),
    path("", include("league.yearend.urls")),
    path("", include("league.ceremony.urls")),
    path("", include("league.backup.urls")),
    path("", include("league.exports.urls")),
    path("", include("league.sheets.urls")),
    path("", include("league.rulebook.urls")),
    path("", include("league.live.urls")),
    path("", include("league.calculator.urls")),
    path("admin/", admin.site.urls),
]
