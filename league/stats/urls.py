from django.urls import path

from league.stats.views import club, member

urlpatterns = [
    path("members/<int:pk>/", member.member, name="member"),
    path("members/<int:pk>/opponents/", member.opponents, name="member_opponents"),
    path("stats/", club.rankings, name="rankings"),
    path("stats/months/", club.months, name="months"),
    path("stats/head-to-head/", club.head_to_head, name="head_to_head"),
    path("stats/records/", club.records, name="records"),
]
