from django.urls import path

from combat import views
from combat.awards.views import awards
from combat.creatures.follower_pages import follower_page, followers_page
from combat.creatures.restock import restock_bestiary
from combat.forecast.views import ForecastView, panel
from combat.importing.rereading_page import reread_notes
from combat.map import pages as maps
from combat.pins import pin

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/awards/", awards, name="awards"),
    path("campaigns/<uuid:campaign_id>/encounters/new/", views.new_encounter, name="new_encounter"),
    path("campaigns/<uuid:campaign_id>/creatures/notes/", reread_notes, name="reread_notes"),
    path("campaigns/<uuid:campaign_id>/bestiary/restock/", restock_bestiary, name="restock_bestiary"),
    path("campaigns/<uuid:campaign_id>/party/", views.party_page, name="party"),
    path("campaigns/<uuid:campaign_id>/pins/", pin, name="pin"),
    path("campaigns/<uuid:campaign_id>/display/", views.table_display, name="table_display"),
    path("characters/<uuid:character_id>/followers/", followers_page, name="followers"),
    path("followers/<uuid:follower_id>/", follower_page, name="follower"),
    path("encounters/<uuid:encounter_id>/", views.encounter_page, name="encounter"),
    path("encounters/<uuid:encounter_id>/start/", views.start_encounter, name="start_encounter"),
    path("encounters/<uuid:encounter_id>/bestiary/", views.bestiary, name="bestiary"),
    path("encounters/<uuid:encounter_id>/map/", maps.upload, name="upload_map"),
    path("encounters/<uuid:encounter_id>/map/ping/", maps.ping, name="ping"),
    path("encounters/<uuid:encounter_id>/map/terrain/", maps.terrain, name="terrain"),
    path("encounters/<uuid:encounter_id>/map/picture/", maps.picture, name="map_picture"),
    path("encounters/<uuid:encounter_id>/map/gm/terrain/", maps.terrain, {"for_gm": True}, name="gm_terrain"),
    path(
        "encounters/<uuid:encounter_id>/map/gm/picture/",
        maps.picture,
        {"for_gm": True},
        name="gm_map_picture",
    ),
    path("encounters/<uuid:encounter_id>/forecast/", panel, name="forecast"),
    path("api/encounters/<uuid:id>/forecast/", ForecastView.as_view()),
]
