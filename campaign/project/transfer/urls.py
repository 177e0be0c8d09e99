from django.urls import include, path

from campaign.log.export import log_csv
from campaign.project.adventures import views as adventures
from campaign.project.archive import views as archive
from campaign.project.transfer import views
from characters.sheets import exports as heroes
from combat import exports as fights

in_campaign = [
    path("files/", views.transfer, name="transfer"),
    path("files/progress/", views.progress, name="import_progress"),
    path("files/<uuid:pending_id>/", views.confirm, name="confirm_import"),
    path("files/entries/<uuid:pending_id>/", adventures.import_entries, name="import_entries"),
    path("journal/<uuid:article_id>/export/", adventures.export_adventure, name="export_adventure"),
    path("files/templates/<slug:key>.csv", views.template, name="import_template"),
    path("creatures.csv", fights.creatures_csv, name="creatures_csv"),
    path("log.csv", log_csv, name="log_csv"),
    path("sheets/print/", heroes.print_party, name="print_party"),
    path("archive/", archive.export_archive, name="export_archive"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/", include(in_campaign)),
    path("import/", views.choose_campaign, name="import_creatures"),
    path("import/archive/", archive.import_archive, name="import_archive"),
    path("characters/<uuid:character_id>/print/", heroes.print_sheet, name="print_sheet"),
    path("characters/<uuid:character_id>/json/", heroes.sheet_json, name="sheet_json"),
    path("encounters/<uuid:encounter_id>/print/", fights.print_encounter, name="print_encounter"),
]
