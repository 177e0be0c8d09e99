from importlib import import_module

from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        for module in (
            "clock",
            "journal.actions",
            "log.corrections",
            "nights.actions",
            "whispers",
            "yes_or_no",
        ):
            import_module(f"campaign.{module}")  # Registers its actions.
