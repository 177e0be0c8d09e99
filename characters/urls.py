from django.urls import path

from characters.views import editor, sheets

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/sheet/", sheets.my_sheet, name="my_sheet"),
    path("campaigns/<uuid:campaign_id>/characters/new/", editor.new_character, name="new_character"),
    path("characters/<uuid:character_id>/", sheets.sheet, name="sheet"),
    path("characters/<uuid:character_id>/edit/", editor.edit_character, name="edit_character"),
    path("characters/<uuid:character_id>/notes/", sheets.add_note, name="add_note"),
    path("characters/<uuid:character_id>/habits/", sheets.set_habits, name="set_habits"),
]
