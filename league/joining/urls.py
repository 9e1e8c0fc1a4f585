from django.urls import path

from league.club.views import change_password
from league.joining import arriving, views

urlpatterns = [
    path("join/", arriving.join, name="join"),
    path("link/", arriving.personal_link, name="personal_link"),
    path("invitation/", views.invitation, name="invitation"),
    path("invitation/withdraw/", views.withdraw_invitation, name="withdraw_invitation"),
    path("new-phone/", views.new_phone, name="new_phone"),
    path("password/", change_password, name="change_password"),
    path("people/<int:pk>/link/", views.make_link, name="make_link"),
    path("people/<int:pk>/sign-out/", views.sign_out_everywhere, name="sign_out_everywhere"),
    path("people/<int:pk>/unclaim/", views.undo_claim, name="undo_claim"),
]
