from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaign.views import accounts, campaigns, seats

in_campaign = [
    path("", campaigns.dashboard, name="dashboard"),
    path("log/", campaigns.log, name="log"),
    path("log/before/<uuid:before>/", campaigns.log, name="log"),
    path("seats/", seats.seats, name="seats"),
    path("seats/add/", seats.add_seat, name="add_seat"),
    path("seats/invite/", seats.invite_all, name="invite_all"),
    path("seats/<uuid:seat_id>/", seats.change_seat, name="change_seat"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("healthz", accounts.healthz, name="healthz"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("claim/<slug:signature>/", accounts.claim, name="claim"),
    path("join/<uuid:invitation_id>/<slug:signature>/", accounts.join, name="join"),
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
]
