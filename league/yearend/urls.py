from django.urls import path

from league.yearend import views

urlpatterns = [
    path("seasons/<int:year>/year-end/", views.year_end, name="year_end"),
]
