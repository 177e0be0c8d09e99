from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from campaign.signals import campaign_started


class CombatConfig(AppConfig):
    name = "combat"
    verbose_name = _("Combat")

    def ready(self) -> None:
        from campaign.actions.clock import AS_THE_CLOCK_MOVES, AS_TIME_PASSES
        from campaign.log.reversals import PUBLIC_VIEWS
        from characters.actors.actor import RUNNING_FIGHT
        from characters.actors.followers import FOLLOWER_LOADERS
        from characters.catalogue.secrecy import HELD_BY_CREATURES
        from characters.sheets.secrecy import IN_VIEW
        from combat.actions.spirits import see_who_leaves
        from combat.creatures.bestiary import abilities_held, stock_bestiary
        from combat.encounters.followers import load_party_followers
        from combat.encounters.state import running_fight
        from combat.encounters.turn_order import running_marker
        from combat.encounters.visibility import is_known_in_the_fight
        from combat.map.visibility import running_map
        from combat.resolution.time import play_what_is_due

        AS_THE_CLOCK_MOVES.append(see_who_leaves)
        AS_TIME_PASSES.append(play_what_is_due)
        campaign_started.connect(stock_bestiary)
        FOLLOWER_LOADERS.append(load_party_followers)
        HELD_BY_CREATURES.append(abilities_held)
        IN_VIEW.append(is_known_in_the_fight)
        PUBLIC_VIEWS.extend((running_marker, running_map))
        RUNNING_FIGHT.append(running_fight)
        import_module("combat.actions")  # Registers its actions.
        for module in ("awards.actions", "journal.buttons", "journal.links", "search"):
            import_module(f"combat.{module}")
        import_module("combat.gm_screen.requested_tests")
        import_module("combat.gm_screen.free_roll")
