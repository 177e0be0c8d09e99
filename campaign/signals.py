from django.dispatch import Signal

campaign_started = Signal()  # The upper apps furnish a new campaign.
