from django.urls import path

from league.night.views import company, settling

urlpatterns = [
    path("tonight/attendance/", company.attendance, name="attendance_tonight"),
    path("sessions/<int:pk>/attendance/", company.attendance, name="attendance"),
    path("sessions/<int:pk>/tables/", company.tables, name="tables"),
    path("sessions/<int:pk>/tables/draw/", company.draw, name="draw_tables"),
    path("sessions/<int:pk>/terms/", settling.terms, name="session_terms"),
    path("sessions/<int:pk>/chips/", settling.chips, name="night_chips"),
]
