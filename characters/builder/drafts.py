"""Keeping a seat's draft, and making a hero of it."""

from uuid import uuid4

import msgspec
from django.db import transaction
from django.utils.translation import gettext

from campaign.errors import Refused
from campaign.models import Seat
from characters.actors.actor import Actor
from characters.actors.party import load_hero
from characters.advancement.legend import legend_line
from characters.builder.build import Build, Choices, Stage
from characters.models import (
    Armor,
    Character,
    CoinLine,
    Draft,
    Skill,
    Spell,
    Talent,
    Training,
    Weapon,
    WeaponType,
)
from characters.models.worded import as_stored
from characters.sheets.services import enlist, give_starting_karma
from rules.messages import msg


def build_of(seat: Seat) -> Build:
    """Points mean something else in another edition, so after a change only the name is kept."""
    draft = Draft.objects.filter(seat=seat).first() or Draft()
    choices = msgspec.convert(draft.choices, Choices)
    if choices.ruleset != seat.campaign.ruleset:
        choices = Choices(seat.campaign.ruleset, choices.name)
    return Build(seat.campaign, choices, waived=draft.waived)


def keep(seat: Seat, build: Build) -> None:
    Draft.objects.update_or_create(seat=seat, defaults={"choices": msgspec.to_builtins(build.choices)})


def finish(by: Seat, build: Build, played_from: Seat | None = None) -> Character:
    if not (build.race and build.discipline):
        raise Refused(gettext("Choose a race and a discipline first."))
    if not build.choices.name:
        raise Refused(gettext("Give the hero a name."), "text")
    if not build.waived and (faults := build.faults):
        raise Refused(" ".join(fault.text for fault in faults))
    character = _write(by, build, played_from)
    if build.circle > 1:
        _write_ledger(character, build)
    _fill_purse(by, character, build)
    give_starting_karma(by.campaign, character)
    return character


def preview(seat: Seat, build: Build) -> Actor:
    """The hero is written and taken back, so that no number here can differ from the finished sheet's."""
    with transaction.atomic():
        hero = load_hero(seat.campaign, _write(seat, build, seat))
        transaction.set_rollback(True)
    return hero


def _write(by: Seat, build: Build, played_from: Seat | None) -> Character:
    values = {attribute.value: value for attribute, value in build.values.items()}
    spare = sum(max(0, budget.left) for budget in build.budgets.get(Stage.ATTRIBUTES, []))
    character = Character(name=build.choices.name, race=build.race, spare_points=spare, **values)
    if played_from:
        character.seat = played_from
    enlist(by, character)
    if build.discipline:
        Training.objects.create(character=character, discipline=build.discipline, circle=build.circle)
    spells = build.spells
    _write_talents(character, build)
    Skill.objects.bulk_create(
        Skill(character=character, ability=skill, rank=choice.rank, speciality=choice.speciality)
        for skill, choice in build.skills
    )
    Spell.objects.bulk_create(Spell(character=character, ability=spell) for spell in spells)
    for row in build.gear:
        (Weapon if isinstance(row, WeaponType) else Armor).objects.create(
            character=character, **row.figures()
        )
    return character


def _write_ledger(character: Character, build: Build) -> None:
    """A waiver covers what was overspent, so that nobody starts in debt."""
    legend = build.legend
    lines = {
        msg("Starting at circle {circle}", circle=build.circle): max(legend.total, legend.spent),
        msg("Talents"): -build.talents_cost,
        msg("Spells"): -build.spells_cost,
    }
    for reason, amount in lines.items():
        if amount:
            legend_line(character, amount, reason).save()


def _fill_purse(by: Seat, character: Character, build: Build) -> None:
    silver, copper = divmod(int(build.silver_left * 10), 10)
    if build.silver_left > 0:
        coins, reason = {"silver": silver, "copper": copper}, msg("Starting money")
        CoinLine.objects.create(
            campaign=by.campaign,
            character=character,
            entry=uuid4(),
            reason=str(reason),
            worded_reason=as_stored(reason),
            **coins,
        )


def _write_talents(character: Character, build: Build) -> None:
    """The matrices start full, so that a caster is ready for the first fight."""
    ranks = [*build.talents, *((talent, build.circle) for talent in build.free_talents)]
    rows = [Talent(character=character, ability=talent, rank=rank) for talent, rank in ranks]
    loose, limited = build.spells, build.campaign.rules.matrix_rank_limits_circle
    # Those that keep a thread come last, since the first spell is the quickest.
    for matrix in sorted((row for row in rows if row.ability.is_matrix), key=lambda row: row.ability.threads):
        if spell := next((s for s in loose if s.circle <= matrix.rank or not limited), None):
            matrix.holds = spell.pk
            loose.remove(spell)
    Talent.objects.bulk_create(rows)
