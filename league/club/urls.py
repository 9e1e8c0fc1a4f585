from django.urls import path

from league.club import views

urlpatterns = [
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("language/", views.language, name="language"),
    path("more/", views.more, name="more"),
    path("healthz", views.health, name="health"),
]
