from django.urls import path

from league.club.views import more

urlpatterns = [
    path("", more, name="home"),
    path("seasons/<int:year>/", more, name="standings"),
    path("seasons/<int:year>/awards/", more, name="awards"),
    path("members/<int:pk>/", more, name="member"),
    path("yakuman/", more, name="yakuman"),
]
