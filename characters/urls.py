from django.urls import path

from characters.downtime.page import downtime
from characters.market.page import market
from characters.views import adepts, editor, rows, rules, sheets
from characters.views.rest import preview
from characters.views.treasure import treasure
from characters.views.usual_talents import usual_talents

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/rest/", preview, {"action": "rest"}, name="rest"),
    path("campaigns/<uuid:campaign_id>/new-day/", preview, {"action": "new_day"}, name="new_day"),
    path("campaigns/<uuid:campaign_id>/treasure/", treasure, name="treasure"),
    path("campaigns/<uuid:campaign_id>/market/", market, name="market"),
    path("campaigns/<uuid:campaign_id>/downtime/", downtime, name="downtime"),
    path("campaigns/<uuid:campaign_id>/sheet/", sheets.my_sheet, name="my_sheet"),
    path("campaigns/<uuid:campaign_id>/characters/new/", editor.new_character, name="new_character"),
    path("campaigns/<uuid:campaign_id>/characters/usual-talents/", usual_talents, name="usual_talents"),
    path("campaigns/<uuid:campaign_id>/characters/adept/", adepts.make_adept, name="make_adept"),
    path("campaigns/<uuid:campaign_id>/rules/", rules.rules_page, name="house_rules"),
    path("campaigns/<uuid:campaign_id>/catalogue/", rules.catalogue_page, name="catalogue"),
    path("campaigns/<uuid:campaign_id>/catalogue/<slug:tab>/", rules.catalogue_page, name="catalogue"),
    path("characters/<uuid:character_id>/", sheets.sheet, name="sheet"),
    path("characters/<uuid:character_id>/edit/", editor.edit_character, name="edit_character"),
    path("characters/<uuid:character_id>/rows/gear/", rows.new_gear, name="new_gear"),
    path("characters/<uuid:character_id>/rows/<slug:part>/<uuid:row_id>/", rows.edit_row, name="edit_row"),
    path("characters/<uuid:character_id>/notes/", sheets.add_note, name="add_note"),
    path("characters/<uuid:character_id>/habits/", sheets.set_habits, name="set_habits"),
]
