from importlib import import_module

from django.apps import AppConfig

from campaign.signals import campaign_started


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from combat.bestiary import stock_bestiary

        campaign_started.connect(stock_bestiary)
        import_module("combat.actions")  # Registers its actions.
