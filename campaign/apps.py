from importlib import import_module

from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        for module in (
            "campaign.clock",
            "campaign.log.corrections",
            "campaign.whispers",
            "campaign.yes_or_no",
        ):
            import_module(module)  # Registers its actions.
