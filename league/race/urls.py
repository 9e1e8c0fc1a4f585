from django.urls import path

from league.race import views

urlpatterns = [
    path("", views.home, name="home"),
    path("seasons/<int:year>/", views.standings, name="standings"),
    path("seasons/<int:year>/awards/", views.awards, name="awards"),
    path("yakuman/", views.yakuman, name="yakuman"),
]
