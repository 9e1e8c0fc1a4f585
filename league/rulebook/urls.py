from django.urls import path

from league.rulebook import views

urlpatterns = [
    path("rules/", views.rule_book, name="rule_book"),
    path("rules/<slug:key>/", views.rules, name="rules"),
    path("rules/<slug:key>/compare/<slug:other>/", views.compare, name="compare_rules"),
]
