from django.urls import path

from league.stats import views

urlpatterns = [
    path("members/<int:pk>/", views.member, name="member"),
    path("stats/", views.rankings, name="rankings"),
]
