from django.urls import include, path

from characters.advancement import views

_pages = [
    path("advancement/", views.advancement, name="advancement"),
    path("thread-items/new/", views.thread_item, name="new_thread_item"),
    path("thread-items/<uuid:item_id>/", views.thread_item, name="thread_item"),
]
urlpatterns = [path("characters/<uuid:character_id>/", include(_pages))]
