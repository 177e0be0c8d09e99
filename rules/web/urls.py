from django.urls import include, path

from rules.web import api, views

# Numbers are matched as text, so that a bad one is refused with its cause and not with a 404.
of_ruleset = [
    path("steps/<str:step>/", api.step_dice),
    path("attributes/<str:value>/", api.attribute),
    path("odds/", api.exact_odds),
    path("tests/", api.make_test),
    path("yes-or-no/", api.yes_or_no_odds),
]

urlpatterns = [
    path("rules/", views.reference, name="reference"),
    path("rules/<slug:ruleset>/", views.reference, name="reference"),
    path("api/rules/<slug:ruleset>/", include(of_ruleset)),
]
