from django.urls import include, path

from characters.builder import views

_pages = [
    path("", views.new_hero, name="new_hero"),
    path("ready-made/", views.take_ready_made, name="take_ready_made"),
    path("create/", views.finish, name="finish_hero"),
    path("discard/", views.discard, name="discard_draft"),
    path("waiver/", views.waive, name="waive_limits"),
    path("build/<slug:stage>/", views.builder, name="builder"),
]
urlpatterns = [path("campaigns/<uuid:campaign_id>/new-hero/", include(_pages))]
