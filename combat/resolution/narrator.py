"""Words for what happens, once for the GM and once for the players."""

from collections.abc import Collection

from campaign.actions.context import Act
from campaign.log.lines import Fate, Line, Open, Tone
from characters.actors.actor import Actor
from characters.actors.effects import Naming, ending, is_secret, what_it_does
from combat.encounters.state import EncounterState
from combat.encounters.visibility import is_fogged, is_in_view
from combat.resolution import gear
from combat.resolution.titles import title_of
from combat.resolution.verdicts import verdict_line
from rules.abilities.amounts import Amount
from rules.abilities.operations import Modify, SetDifficulty
from rules.abilities.terms import Kind
from rules.actors.state import Status
from rules.dice.rolls import Roll
from rules.downtime import forging
from rules.messages import Message, Text, msg, name_of, plural
from rules.resolution import events
from rules.resolution.attempts import Attempt, Target
from rules.resolution.damage import Hit
from rules.resolution.matrices import held_in_words
from rules.resolution.questions import Purpose

_STATUS = {
    Status.ACTIVE: msg("{name} is awake"),
    Status.UNCONSCIOUS: msg("{name} is unconscious"),
    Status.DEAD: msg("{name} is dead"),
}
_FATES = {Status.UNCONSCIOUS: Fate.UNCONSCIOUS, Status.DEAD: Fate.DEATH}


def _named(words: Message, name: str | None) -> Message | None:
    return Message(words.key, {**words.args, "name": name}, words.plural) if name else None


class Narrator:
    """It fills in `{name}`. The players get a line only if they know of whom it speaks.

    Unless told who is `unseen`, it keeps from them all who are under the fog.
    """

    def __init__(
        self, act: Act, state: EncounterState, *, secret: bool = False, unseen: Collection[str] | None = None
    ) -> None:
        self.act = act
        self.state = state
        self.secret = secret
        self.unseen = unseen

    def name(self, who: str) -> str | None:
        actor = self.state.actors.get(who)
        return self.state.name(actor) if actor else None

    def known_name(self, who: str) -> str | None:
        """As a sheet names the foe of a bonus, also under the fog."""
        actor = self.state.actors.get(who)
        return self.state.public_name(actor) if actor and not self.secret else None

    def public_name(self, who: str) -> str | None:
        if not (name := self.known_name(who)):
            return None
        is_unseen = (
            is_fogged(self.state, self.state.actors[who]) if self.unseen is None else who in self.unseen
        )
        return None if is_unseen else name

    def tell(
        self,
        actor: Actor,
        words: Message,
        tone: Tone = Tone.PLAIN,
        public: Message | None = None,
        *,
        fate: Fate | None = None,
    ) -> None:
        self.act.say(
            _named(words, self.name(actor.id)) or "",
            _named(public or words, self.public_name(actor.id)),
            tone,
            fate,
        )

    def _of_the_sheet(self, actor: Actor, words: Message, tone: Tone = Tone.PLAIN) -> None:
        """What is written on a sheet of the GM's stays secret, even while the players see its owner."""
        if actor.owner:
            self.tell(actor, words, tone)
        else:
            self.act.say(_named(words, self.name(actor.id)) or "", tone=tone)

    def headline(self, actor: Actor, words: Message) -> None:
        self.act.title(_named(words, self.name(actor.id)) or "", _named(words, self.public_name(actor.id)))

    def title(self, attempt: Attempt, *, corrected: bool) -> None:
        def words(name: Naming) -> Message | None:
            title = title_of(attempt, name)
            return msg("Corrected: {title}", title=title) if title and corrected else title

        self.act.title(words(self.name) or "", words(self.public_name))

    def rolled(self, roller: Actor, label: Text, roll: Roll, *, named: bool, total: bool = True) -> None:
        words = msg("{name}: {roll}", roll=label) if label else msg("{name}")
        known_as = self.public_name(roller.id)
        text, public = (
            (_named(words, self.name(roller.id)), _named(words, known_as)) if named else (label, label)
        )
        shown = Open.DICE if roller.owner else Open.TOTAL if total else Open.NOTHING
        self.act.lines.append(Line(text or "", public if known_as else None, roll=roll, open=shown))

    def status(self, actor: Actor, now: Status) -> None:
        self.act.stirs_table |= is_in_view(self.state, actor)
        self.tell(
            actor, _STATUS[now], Tone.SUCCESS if now is Status.ACTIVE else Tone.GRAVE, fate=_FATES.get(now)
        )

    def narrate(self, event: events.Event) -> None:
        act, actors = self.act, self.state.actors
        match event:
            case events.Began(attempt) if attempt.is_nested or attempt.effect:
                act.say(
                    title_of(attempt, self.name) or attempt.ability.called,
                    title_of(attempt, self.public_name),
                )
            case events.Rolled():
                self._roll(event)
            case events.Spoilt(attempt, who, roll):
                self.rolled(
                    actors[who], msg("under {ability}", ability=attempt.ability.called), roll, named=True
                )
            case events.Judged():
                act.lines.append(verdict_line(self.state, event, self.name, self.public_name))
            case events.Declined(question) if (
                question.who and question.purpose is Purpose.REACTION and question.default
            ):
                names = tuple(option.name for option in question.options)
                words = msg(
                    "{name} doesn't use {reactions}", name=self.name(question.who) or "", reactions=names
                )
                act.say(words, words if actors[question.who].owner else None)
            case events.Chose(_, text, hit) if self._are_all_unseen(hit):
                act.say(text, tone=Tone.SUCCESS)
            case events.Chose(who, text) | events.Noted(str(who), text):
                act.say(text, text if actors[who].owner and not self.secret else None, Tone.SUCCESS)
            case events.Noted(None, text):
                act.say(text)
            case events.Overruled(objection):
                act.warn(msg("{objection} Allowed by the GM.", objection=objection))
            case events.Immune(who, lacks):
                words = msg("{name} has no {figure}, and is unaffected", figure=lacks)
                self.tell(actors[who], words, Tone.FAILURE, msg("{name} is unaffected"))
            case events.StatusChanged(who, status):
                self.status(actors[who], status)
            case events.Unseated(who):
                self.tell(actors[who], msg("{name} falls from the saddle"), Tone.HARM, fate=Fate.FALL)
            case events.ShieldShattered(who):
                self.tell(actors[who], gear.shattered(actors[who]), Tone.HARM)
            case events.AmmunitionSpent(who, weapon) if gear.runs_low(actors[who], weapon):
                self._of_the_sheet(actors[who], gear.shots_left(actors[who], weapon))
            case events.Gained():
                self._gained(actors[event.target.who], event)
            case _ if isinstance(event, events.OnActor):
                self._on(actors[event.who], event)

    def _on(self, actor: Actor, event: events.OnActor) -> None:
        match event:
            case events.Hurt(hit=hit):
                self._hurt(actor, hit)
            case events.Healed(healed=healed):
                public = None if actor.owner else msg("{name} heals")
                self.tell(actor, msg("{name} heals {amount}", amount=healed), Tone.SUCCESS, public)
            case events.KarmaChanged(points=points):
                self._karma(actor, points)
            case events.WoundsHealed(healed=healed) if healed:
                self.tell(actor, plural("{name} heals a wound", "{name} heals {count} wounds", healed))
            case events.Fell(by_test=False):
                self.tell(actor, msg("{name} is knocked down"), Tone.HARM, fate=Fate.FALL)
            case events.Affected(quietly=False):
                self._affected(actor, event)
            case events.Ended(effect=effect, quietly=False) if is_secret(effect, self.known_name):
                self.act.say(
                    msg("{name}: {effect} ends", name=self.state.name(actor), effect=Message(effect.name))
                )
            case events.ThreadsLost(lapsed=True):
                self.tell(actor, msg("{name} loses the woven threads"), Tone.FAILURE)
            case events.Ended(effect=effect, quietly=False):
                self.tell(actor, msg("{name}: {effect} ends", effect=Message(effect.name)), Tone.SUCCESS)
            case events.Woven():
                self._woven(actor, event)
            case events.Attuned():
                held = held_in_words(actor.state)
                self.act.say(held, held if actor.owner else None)

    def _are_all_unseen(self, hit: tuple[Target, ...]) -> bool:
        """What follows from hitting them would tell that somebody is there."""
        return bool(hit) and not any(self.public_name(one.who) for one in hit)

    def _roll(self, event: events.Rolled) -> None:
        attempt, is_test = event.attempt, event.purpose is Purpose.TEST
        label = msg("Attack") if is_test and attempt.ability.kind is Kind.ATTACK else event.name
        if not event.who:
            is_raw_magic = event.purpose is Purpose.WARPING and self.public_name(attempt.actor or "")
            seen = event.purpose is not Purpose.HORROR_MARK and (
                is_raw_magic or any(map(self.public_name, attempt.whom))
            )
            self.act.lines.append(Line(label, label if seen else None, roll=event.roll, open=Open.TOTAL))
            return
        if event.purpose is Purpose.EFFECT and self._are_all_unseen(attempt.hit):
            self.act.lines.append(Line(label, None, roll=event.roll))
            return
        # A creature's total for Wood Skin and the like would be its new figure.
        operations = attempt.ability.definition.operations
        amounts = (op.amount for op in operations if isinstance(op, Modify | SetDifficulty))
        gives_away = event.purpose in (Purpose.TEST, Purpose.EFFECT) and any(
            isinstance(amount, Amount) and amount.result for amount in amounts
        )
        named = event.purpose not in (Purpose.TEST, Purpose.EFFECT, Purpose.KARMA_DIE)
        self.rolled(self.state.actors[event.who], label, event.roll, named=named, total=not gives_away)

    def _karma(self, actor: Actor, points: int) -> None:
        if points < 0:
            public = None if actor.owner else msg("{name} loses karma")
            self.tell(actor, msg("{name} loses {amount} karma", amount=-points), Tone.HARM, public)
        else:
            public = None if actor.owner else msg("{name} feeds")
            self.tell(actor, msg("{name} gains {amount} karma", amount=points), Tone.SUCCESS, public)

    def _hurt(self, target: Actor, hit: Hit) -> None:
        taken = (
            msg("{amount} stun", amount=hit.taken) if hit.stuns else msg("{amount} damage", amount=hit.taken)
        )
        told = taken
        if hit.taken != hit.after_armor:
            told = msg("{damage} by the GM's ruling, in place of {usual}", damage=told, usual=hit.after_armor)
        if hit.softened:
            figures = {"rolled": hit.damage, "armor": hit.armor - hit.softened, "softened": hit.softened}
            told = msg("{damage} ({rolled} − {armor} armor − {softened} absorbed)", damage=told, **figures)
        elif hit.armor:
            told = msg("{damage} ({rolled} − {armor} armor)", damage=told, rolled=hit.damage, armor=hit.armor)

        def takes(damage: Message) -> Message:
            if hit.wounded:
                return plural(
                    "{name} takes {damage} and a wound",
                    "{name} takes {damage} and {count} wounds",
                    int(hit.wounded),
                    damage=damage,
                )
            return msg("{name} takes {damage}", damage=damage)

        vaguely = msg("{name} is hurt") if hit.taken else msg("{name} is unharmed")
        public = takes(taken) if target.owner else msg("{name} is wounded") if hit.wounded else vaguely
        tone = Tone.HARM if hit.taken else Tone.PLAIN
        self.tell(target, takes(told), tone, public, fate=Fate.WOUND if hit.wounded else None)

    def _affected(self, bearer: Actor, event: events.Affected) -> None:
        effect, ends = event.effect, ending(event.effect, bearer, self.state.round)

        def words(does: Text) -> Message:
            if does:
                return msg(
                    "{name}: {effect} ({does}), {ends}", effect=Message(effect.name), does=does, ends=ends
                )
            return msg("{name}: {effect}, {ends}", effect=Message(effect.name), ends=ends)

        public = words(what_it_does(effect, bearer, self.known_name, for_gm=False) if bearer.owner else "")
        told = words(what_it_does(effect, bearer, self.name, for_gm=True))
        if is_secret(effect, self.known_name):
            self.act.say(_named(told, self.name(bearer.id)) or "")
        else:
            self.tell(bearer, told, public=public)

    def _woven(self, caster: Actor, event: events.Woven) -> None:
        counts = {"woven": event.threads, "needed": event.needed}
        if event.threads > event.needed:
            words = msg(
                "{name} has the spell's threads, and {extra} extra", extra=event.threads - event.needed
            )
        elif event.threads < event.needed:
            words = msg("{name} has woven {woven} of {needed} threads", **counts)
        elif self.state.round:
            words = msg("{name} has woven {woven} of {needed} threads; castable next round", **counts)
        else:
            words = msg("{name} has woven {woven} of {needed} threads; ready to cast", **counts)
        self.tell(caster, words, Tone.SUCCESS, None if caster.owner else msg("{name} weaves a thread"))

    def _gained(self, holder: Actor, event: events.Gained) -> None:
        thing = event.target.name
        if event.how == "learn_spell":
            self._of_the_sheet(
                holder, msg("{name} adds {spell} to the grimoire", spell=name_of(thing)), Tone.SUCCESS
            )
        elif event.how == "learn_script":
            self._of_the_sheet(
                holder, msg("{name} can now read and write {script}", script=thing), Tone.SUCCESS
            )
        elif piece := forging.piece_of(holder.profile, event.target.thing):
            self._of_the_sheet(holder, gear.forged(piece, event), Tone.SUCCESS)
