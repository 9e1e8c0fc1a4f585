from django.urls import path

from league.yearend import views

urlpatterns = [
    path("seasons/<int:year>/year-end/", views.year_end, name="year_end"),
    path("seasons/<int:year>/close/", views.close, name="close_season"),
    path("seasons/<int:year>/reopen/", views.reopen, name="reopen_season"),
    path("seasons/<int:year>/fees/", views.fees, name="fees"),
]
