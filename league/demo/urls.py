from django.urls import path

from league.demo import links

urlpatterns = [path("<path:token>/", links.sign_in, name="demo_sign_in")]
