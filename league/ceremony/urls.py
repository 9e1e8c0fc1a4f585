from django.urls import path

from league.ceremony import views

urlpatterns = [
    path("seasons/<int:year>/ceremony/", views.ceremony, name="ceremony"),
    path("seasons/<int:year>/certificates/", views.certificates, name="certificates"),
    path("seasons/<int:year>/report/", views.season_report, name="season_report"),
    path("hall-of-fame/", views.hall_of_fame, name="hall_of_fame"),
]
