from importlib import import_module

from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        import_module("campaign.accounts.sessions")  # Hears of each sign-in.
        # These register their actions.
        for module in ("clock", "house_rules", "undo", "whispers", "yes_or_no"):
            import_module(f"campaign.actions.{module}")
        import_module("campaign.adventures.actions")
        import_module("campaign.journal.actions")
        import_module("campaign.nights.actions")
