from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class CharactersConfig(AppConfig):
    name = "characters"
    verbose_name = _("Characters")

    def ready(self) -> None:
        from campaign.language.names import NAME_TABLES
        from characters.catalogue.install import install_catalogue
        from characters.catalogue.texts import names_in

        NAME_TABLES.append(names_in)
        post_migrate.connect(install_catalogue, sender=self)
        # These register their actions, and what the search can find.
        for module in ("editions", "equipment", "heroes", "karma_uses", "rest", "treasure", "timing"):
            import_module(f"characters.actions.{module}")
        import_module("characters.links")
        import_module("characters.search")
        import_module("characters.advancement.actions")
        for module in ("downtime.actions", "downtime.oaths", "market.actions", "market.corrections"):
            import_module(f"characters.{module}")
        import_module("characters.age_of_legend.actions")
