"""Writing the rules' events to the rows. A test holds that these then say what `apply` does."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from uuid import UUID

from campaign.actions.context import Act
from campaign.log.changes import Follows
from characters.actors.actor import Actor
from characters.actors.ammunition import spend_one
from characters.actors.matrices import store_attuned
from characters.models import Ability, Effect, Forging, Recovery, Script, Spell, Thread
from rules.abilities.operations import FORGES
from rules.resolution import events
from rules.resolution.events import Event, OnActor


class Store:
    def __init__(self, act: Act, actors: Mapping[str, Actor]) -> None:
        self.act, self.ledger, self.actors = act, act.ledger, actors

    def name(self, actor: Actor) -> str:
        return actor.name

    def circumstances(self, event: events.Affected) -> dict[str, object]:
        """Who caused an effect, and which fight it belongs to."""
        return {}

    def keep(self, event: Event) -> None:
        if isinstance(event, OnActor):
            self.keep_on(self.actors[event.who], event)
        elif isinstance(event, events.Gained):
            self._gain(self.actors[event.target.who], event)
        elif isinstance(event, events.ShieldShattered):
            self._shatter(self.actors[event.who])

    def keep_on(self, actor: Actor, event: OnActor) -> None:
        ledger, body, name = self.ledger, actor.body, self.name(actor)
        match event:
            case events.Strained(points=points):
                ledger.add(body, "damage", points, name)
            case events.KarmaSpent(points=points):
                ledger.add(body, "karma", -points, name, actor.profile.karma)
            case events.KarmaChanged(points=points):
                ledger.add(body, "karma", points, name, actor.profile.karma)
            case events.Hurt(hit=hit):
                ledger.add(body, "stun" if hit.stuns else "damage", hit.taken, name)
                ledger.add(body, "wounds", int(hit.wounded), name)
            case events.Healed(amount=amount, spares_stun=True):
                ledger.add(body, "damage", -amount, name)
            case events.Healed(amount=amount) if amount:
                stun = -ledger.add(body, "stun", -amount, name)
                ledger.add(body, "damage", stun - amount, name, follows=Follows.LEFT)
            case events.WoundsHealed(count=count):
                ledger.add(body, "wounds", -count, name)
            case events.Fell() | events.Stood():
                ledger.set(body, "knocked_down", isinstance(event, events.Fell), name)
            case events.RecoverySpent(test=test):
                ledger.create(spent := Recovery(body=body, at=test.at, by_resting=test.by_resting))
                actor.recoveries.append(spent)
            case events.AmmunitionSpent(weapon=weapon) if actor.equipment:
                spend_one(ledger, actor.equipment.quivers[weapon])
                actor.ammunition[weapon] -= 1
            case events.Affected():
                self._affect(actor, event)
            case events.Ended(effect=effect):
                for row in actor.effect_rows:
                    if str(row.pk) == effect.id:
                        ledger.archive(row)
            case events.Repeated(effect=effect):
                for row in actor.effect_rows:
                    if str(row.pk) == effect.id:
                        ledger.add(row, "played", 1, "")
            case events.Woven(spell=spell, count=count):
                ledger.add(_threads(actor, spell)[0], "count", count, "")
            case events.ThreadsLost(spell=spell):
                # Even if there are none: correcting an earlier test can yet put some there.
                for thread in _threads(actor, spell):
                    ledger.set(thread, "count", 0, "")
            case events.Attuned(spells=spells):
                self._attune(actor, dict(spells))

    def _affect(self, bearer: Actor, event: events.Affected) -> None:
        """An amendment brings back the original's row, so that what dispelled it or used it up still does."""
        pk, values = UUID(event.effect.id), Effect.values_of(event.effect)
        row = next((row for row in bearer.effect_rows if row.pk == pk), None)
        if not row:
            values |= self.circumstances(event)
            is_not_new = self.act.original or self.act.entry.parent_id  # An answer goes on with an attempt.
            row = Effect.objects.filter(pk=pk, body=bearer.body).first() if is_not_new else None
            bearer.effect_rows.append(row or Effect(pk=pk, body=bearer.body, **values))
        if not row:
            self.ledger.create(bearer.effect_rows[-1])
            return
        for field, value in values.items():
            self.ledger.set(row, field, value, "")
        self.ledger.add(row, "archived", -min(1, row.archived), "")

    def _shatter(self, bearer: Actor) -> None:
        if bearer.equipment and (shield := bearer.equipment.shield):
            self.ledger.set(copy(shield.row), "shattered", True, shield.row.name)

    def _attune(self, caster: Actor, spells: dict[str, str]) -> None:
        store_attuned(self.ledger, caster.name, spells)
        caster.matrices[:] = [replace(one, holds=spells.get(one.id, one.holds)) for one in caster.matrices]

    def _gain(self, holder: Actor, event: events.Gained) -> None:
        """The thing can be gone by the time a waiting roll is made. Then nothing happens to it."""
        character, target = holder.character, event.target
        if not character:
            return
        if event.how == "forge" and event.ends_at is None:
            for weapon in character.weapon_set.filter(pk=target.thing):
                self.ledger.add(weapon, "forged", event.amount, target.name)
        elif event.how in FORGES:
            terms = {"figure": FORGES[event.how], "amount": event.amount, "ends_at": event.ends_at}
            self.ledger.create(
                *[Forging(character=character, piece=target.thing, **terms)] * bool(event.amount)
            )
        elif event.how == "learn_script":
            self.ledger.create(Script(character=character, name=target.name))
        elif Ability.open_to(self.act.campaign).filter(pk=target.thing).exists():
            self.ledger.create(Spell(character=character, ability_id=target.thing))


def _threads(caster: Actor, spell: str) -> list[Thread]:
    """An empty row is no state, so making one stays out of the log."""
    if not any(str(thread.spell) == spell for thread in caster.threads):
        caster.threads.append(Thread.objects.create(body=caster.body, spell=spell, count=0))
    return [thread for thread in caster.threads if str(thread.spell) == spell]
