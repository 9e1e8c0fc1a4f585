from django.urls import path

from league.backup import views

urlpatterns = [
    path("backups/", views.backups, name="backups"),
    path("backups/download/", views.download_backup, name="download_backup"),
]
