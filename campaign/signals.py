from django.dispatch import Signal

campaign_started = Signal()  # The upper apps furnish a new campaign.
renaming = Signal()  # With `pk` and `new`, just before an undo or a redo changes a row's name.
