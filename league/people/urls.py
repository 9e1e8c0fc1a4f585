from django.urls import path

from league.people import views

urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/<int:pk>/", views.person, name="person"),
    path("people/<int:pk>/merge/", views.choose_merge, name="choose_merge"),
    path("people/<int:kept_pk>/merge/<int:gone_pk>/", views.merge, name="merge"),
]
