from django.urls import path

from league.calculator import views

urlpatterns = [path("calculator/", views.calculator, name="calculator")]
