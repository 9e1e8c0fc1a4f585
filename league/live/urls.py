from django.urls import path

from league.live.views import hands, seats, table

urlpatterns = [
    path("live/new/", seats.start, name="start_live"),
    path("live/<int:pk>/", table.table, name="live"),
    path("live/<int:pk>/act/", table.act, name="live_act"),
    path("live/<int:pk>/seats/", seats.seats, name="live_seats"),
    path("live/<int:pk>/hands/<int:number>/", hands.hand, name="live_hand"),
    path("live/<int:pk>/hands/<int:number>/preview/", hands.preview, name="live_preview"),
    path("live/<int:pk>/hands/<int:number>/calculate/", hands.calculate, name="live_calculate"),
]
