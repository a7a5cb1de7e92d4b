from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from . import home, joining

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", joining.ChangePassword.as_view(), name="change-password"),
    path("setup/<str:secret>/", joining.set_up, name="setup"),
    path("invite/<slug:secret>/", joining.accept_invitation, name="invitation"),
]
