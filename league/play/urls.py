from django.urls import path

from league.club.views import more

urlpatterns = [
    path("tonight/", more, name="tonight"),
    path("sessions/", more, name="sessions"),
    path("sessions/<int:pk>/", more, name="session"),
    path("hanchan/new/", more, name="new_hanchan"),
    path("hanchan/<int:pk>/", more, name="hanchan"),
    path("hanchan/<int:pk>/edit/", more, name="edit_hanchan"),
]
