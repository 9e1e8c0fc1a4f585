from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from league.club import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("set-up/<str:secret>/", views.set_up, name="set_up"),
    path("sign-in/", views.sign_in, name="sign_in"),
    path("sign-out/", views.sign_out, name="sign_out"),
    path("language/", views.language, name="language"),
    path("more/", views.more, name="more"),
    path("healthz", views.health, name="health"),
]
if settings.DEMO:
    urlpatterns.append(path("demo/", include("league.demo.urls")))
