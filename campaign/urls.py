from django.contrib.auth.views import LogoutView
from django.urls import include, path

from campaign.language.choice import choose_language
from campaign.views import (
    accounts,
    calendars,
    campaigns,
    handouts,
    journal,
    journal_editor,
    links,
    nights,
    pictures,
    search,
    seats,
)

in_campaign = [
    path("", campaigns.dashboard, name="dashboard"),
    path("log/", campaigns.log, name="log"),
    path("log/before/<uuid:before>/", campaigns.log, name="log"),
    path("log/<uuid:entry_id>/", campaigns.log_entry, name="log_entry"),
    path("home/", campaigns.campaign_home, name="campaign_home"),
    path("journal/", journal.journal, name="journal"),
    path("journal/new/", journal_editor.edit_article, name="new_article"),
    path("journal/suggestions/", links.suggestions, name="link_suggestions"),
    path("journal/cards/<uuid:subject_id>/", links.card, name="link_card"),
    path("journal/<uuid:article_id>/", journal.article, name="article"),
    path("journal/<uuid:article_id>/edit/", journal_editor.edit_article, name="edit_article"),
    path("journal/<uuid:article_id>/put-away/", handouts.put_away, name="put_away"),
    path("journal/<uuid:article_id>/history/", journal_editor.article_history, name="article_history"),
    path(
        "journal/<uuid:article_id>/history/<int:number>/",
        journal_editor.restore_article,
        name="restore_article",
    ),
    path("pushed/", handouts.pushed, name="pushed"),
    path("whispers/<uuid:whisper_id>/", handouts.whisper, name="whisper"),
    path("pictures/<uuid:picture_id>/", pictures.picture, name="picture"),
    path("portraits/", pictures.portraits, name="portraits"),
    path("search/", search.results, name="search"),
    path("nights/", nights.nights, name="nights"),
    path("nights/<uuid:night_id>/", nights.night, name="night"),
    path("clock/", calendars.clock, name="clock"),
    path("calendar/", calendars.edit_calendar, name="calendar"),
    path("seats/", seats.seats, name="seats"),
    path("seats/add/", seats.add_seat, name="add_seat"),
    path("seats/invite/", seats.invite_all, name="invite_all"),
    path("seats/<uuid:seat_id>/", seats.change_seat, name="change_seat"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("language/", choose_language, name="choose_language"),
    path("healthz", accounts.healthz, name="healthz"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("claim/<slug:signature>/", accounts.claim, name="claim"),
    path("join/<uuid:invitation_id>/<slug:signature>/", accounts.join, name="join"),
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
]
