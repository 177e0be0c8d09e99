from django.urls import path

from characters.age_of_legend import views

# Its other pages stand in for the usual ones, at their addresses: see middleware.py.
urlpatterns = [path("free-sheets/<uuid:sheet_id>/", views.edit_sheet, name="free_sheet")]
