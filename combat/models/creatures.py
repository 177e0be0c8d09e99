from django.db import models
from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from campaign.language.names import named
from campaign.models import Campaign, Row
from campaign.models.base import Versioned
from campaign.search_words import SearchWords
from characters.catalogue import labels
from characters.catalogue.lookup import Catalogue
from characters.models import Ability, Body
from characters.models.numbers import BONUS, DIFFICULTY, RANK, RATING, STEP, between
from rules.abilities.build import has_effect_step, needs_a_step
from rules.abilities.terms import Kind, Resisted, Stat
from rules.actors import from_stat_block
from rules.actors.attributes import Attribute
from rules.actors.spirits import KINDS, MAX_RATING
from rules.limits import MAX_NOTE

MAX_ATTACKS = 30  # And as many powers.
_USUAL = from_stat_block.Growth()
GROWTH = {name: f"{name}_per_rating" for name in vars(_USUAL)}
_SUMMONED_AS = {"elemental": _("Elemental"), "ally": pgettext_lazy("spirit", "Ally")}
POWER_KINDS = (Kind.POWER, Kind.SPELL, Kind.TALENT)
# Null where the book has "NA". A file or a script must say so, since an oversight would make it immune.
NUMBER_OR_NONE = (
    "physical_defense",
    "spell_defense",
    "social_defense",
    "knockdown_step",
    "wound_threshold",
    "death",
)


def _optional_step(name: StrOrPromise) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(name, null=True, blank=True, validators=STEP)


def _yards(name: StrOrPromise) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(name, null=True, blank=True, validators=RATING)


def _defense(name: StrOrPromise) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(
        name, null=True, blank=True, validators=DIFFICULTY, help_text=_("NA: immune.")
    )


def _growth(name: StrOrPromise, usual: int) -> "models.PositiveSmallIntegerField[int | None, int | None]":
    return models.PositiveSmallIntegerField(
        name,
        null=True,
        blank=True,
        validators=between(0, 50),
        help_text=format_lazy(_("Empty: {usual}."), usual=usual),
    )


class InBestiary(models.Manager["Creature"]):
    def get_queryset(self) -> models.QuerySet["Creature"]:
        return super().get_queryset().filter(deleted=None)


class Creature(Row):
    """A stat block in one campaign's bestiary."""

    class Category(models.TextChoices):
        BEAST = "beast", _("Beast")
        UNDEAD = "undead", _("Undead")
        NAMEGIVER = "namegiver", _("Name-giver")
        CONSTRUCT = "construct", _("Construct")
        HORROR = "horror", _("Horror")
        SPIRIT = "spirit", _("Spirit")
        MOUNT = "mount", _("Mount")
        COMPANION = "companion", _("Companion")
        OTHER = "other", _("Other")

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, verbose_name=_("campaign"), related_name="creatures"
    )
    name = models.CharField(_("name"), max_length=100)
    public_name = models.CharField(
        _("public name"), max_length=100, blank=True, help_text=_("What the players call it, if not that.")
    )
    category = models.CharField(_("category"), max_length=10, choices=Category, default=Category.OTHER)
    challenge = models.PositiveSmallIntegerField(
        _("challenge"),
        null=True,
        blank=True,
        validators=RANK,
        help_text=_("The circle of one hero that it is a match for."),
    )
    starter = models.BooleanField(_("Kaer's own numbers"), default=False, editable=False)

    dexterity_step = _optional_step(_("dexterity"))
    strength_step = _optional_step(_("strength"))
    toughness_step = _optional_step(_("toughness"))
    perception_step = _optional_step(_("perception"))
    willpower_step = _optional_step(_("willpower"))
    charisma_step = _optional_step(_("charisma"))

    initiative_step = models.PositiveSmallIntegerField(_("initiative"), validators=STEP)
    knockdown_step = models.PositiveSmallIntegerField(
        _("knockdown"), null=True, blank=True, validators=STEP, help_text=_("NA: never knocked down.")
    )
    actions = models.PositiveSmallIntegerField(_("actions a round"), default=1, validators=between(1, 20))
    movement = models.PositiveSmallIntegerField(
        _("movement, in yards"), null=True, blank=True, validators=RATING
    )

    flight = _yards(_("flying"))
    swimming = _yards(_("swimming"))
    climbing = _yards(_("climbing"))
    burrowing = _yards(_("burrowing"))

    physical_defense = _defense(_("physical defense"))
    spell_defense = _defense(_("spell or mystic defense"))
    social_defense = _defense(_("social defense"))
    physical_armor = models.PositiveSmallIntegerField(_("physical armor"), default=0, validators=BONUS)
    mystic_armor = models.PositiveSmallIntegerField(_("mystic armor"), default=0, validators=BONUS)
    wound_threshold = models.PositiveSmallIntegerField(
        _("wound threshold"), null=True, blank=True, validators=RATING, help_text=_("NA: never wounded.")
    )
    unconsciousness = models.PositiveSmallIntegerField(
        _("unconsciousness"),
        null=True,
        blank=True,
        validators=RATING,
        help_text=_("Empty: it fights until it dies."),
    )
    death = models.PositiveSmallIntegerField(
        _("death"), null=True, blank=True, validators=RATING, help_text=_("NA: damage never kills it.")
    )

    recovery_tests = models.PositiveSmallIntegerField(
        _("recovery tests"), null=True, blank=True, validators=BONUS, help_text=_("Empty: by its Toughness.")
    )
    karma = models.PositiveSmallIntegerField(_("karma points"), default=0, validators=between(0, 1000))
    karma_step = _optional_step(_("karma step"))
    immunities = models.JSONField(default=list, blank=True)  # Among the rules' IMMUNITIES.
    legend_points = models.PositiveIntegerField(
        _("legend points"), null=True, blank=True, validators=between(0, 10_000_000)
    )

    strength_rating = models.PositiveSmallIntegerField(
        _("written for SR"),
        null=True,
        blank=True,
        validators=between(1, MAX_RATING),
        help_text=_("At 1, “SR + 4” is entered as 5."),
    )
    summoned_as = models.CharField(
        _("summoned as"),
        max_length=10,
        blank=True,
        choices=[(kind, _SUMMONED_AS[kind]) for kind in KINDS.values()],
        help_text=_("Its summoners then see its name."),
    )
    steps_per_rating = _growth(_("steps for each SR"), _USUAL.steps)
    defenses_per_rating = _growth(_("defenses for each SR"), _USUAL.defenses)
    armor_per_rating = _growth(_("armor for each SR"), _USUAL.armor)
    threshold_per_rating = _growth(_("wound threshold for each SR"), _USUAL.threshold)
    health_per_rating = _growth(_("health ratings for each SR"), _USUAL.health)

    spellcasting_step = _optional_step(_("spellcasting"))
    effect_step = _optional_step(_("effect step"))
    effect = models.CharField(_("what the effect does"), max_length=200, blank=True)
    notes = models.TextField(_("notes"), blank=True, max_length=MAX_NOTE)
    words = SearchWords(of=("name", "public_name", "notes"))
    deleted = models.DateTimeField(null=True, editable=False)

    # The default, so that no list, picker or search can show a deleted one by oversight.
    objects = InBestiary()
    with_deleted = models.Manager()

    class Meta:
        ordering = ["name"]
        verbose_name = _("creature")
        verbose_name_plural = _("creatures")
        indexes = [models.Index(fields=["campaign", "name"])]

    def __str__(self) -> str:
        return self.name

    @property
    def other_movement(self) -> dict[str, int]:
        return {way: yards for way in from_stat_block.WAYS if (yards := getattr(self, way))}

    def stat_block(self) -> from_stat_block.StatBlock:
        catalogue = Catalogue(self.campaign)
        return from_stat_block.StatBlock(
            stats={stat: value for stat in Stat if (value := getattr(self, stat)) is not None},
            initiative_step=self.initiative_step,
            knockdown_step=self.knockdown_step,
            attribute_steps={name: step for name in Attribute if (step := getattr(self, f"{name}_step"))},
            attacks=tuple(
                from_stat_block.Attack(row.name, row.attack_step, row.damage_step, Resisted(row.resisted))
                for row in self.attacks.all()
            ),
            powers=tuple(
                from_stat_block.Power(catalogue.current(row.ability).learned(), row.step, row.effect_step)
                for row in self.powers.select_related("ability")
            ),
            actions=self.actions,
            spellcasting_step=self.spellcasting_step,
            effect_step=self.effect_step,
            notes=f"{self.effect and f'Effect: {self.effect}'}\n{self.notes}".strip(),
            movement=self.movement,
            recovery_tests=self.recovery_tests,
            legend_points=self.legend_points,
            category=self.category,
            strength_rating=self.strength_rating,
            growth=from_stat_block.Growth(
                **{name: n for name, field in GROWTH.items() if (n := getattr(self, field)) is not None}
            ),
            summoned_as=self.summoned_as,
            challenge=self.challenge,
            karma=self.karma,
            karma_step=self.karma_step,
            immunities=tuple(self.immunities),
            other_movement=self.other_movement,
        )


class Attack(Row):
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="attacks")
    name = models.CharField(_("name"), max_length=100)
    attack_step = models.PositiveSmallIntegerField(_("attack step"), validators=STEP)
    damage_step = models.PositiveSmallIntegerField(_("damage step"), validators=STEP)
    resisted = models.CharField(
        _("reduced by"), max_length=15, choices=labels.ARMORS, default=Resisted.PHYSICAL.value
    )
    position = models.PositiveSmallIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["position"]
        verbose_name = _("attack")
        verbose_name_plural = _("attacks")

    def __str__(self) -> str:
        return self.name


class Power(Row):
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="powers")
    ability = models.ForeignKey(Ability, models.RESTRICT, related_name="+", verbose_name=_("name"))
    step = _optional_step(_("step"))
    effect_step = _optional_step(_("effect step"))

    class Meta:
        ordering = ["ability__name"]
        verbose_name = _("power, spell or talent")
        verbose_name_plural = _("powers, spells and talents")

    def __str__(self) -> str:
        return self.ability.name

    @property
    def kind(self) -> str:
        return self.ability.kind

    def lacks(self, creature: Creature) -> dict[str, str]:
        """Field → why the power could not be rolled as it stands."""
        ability, definition, lacking = self.ability, self.ability.definition, {}
        power = {"power": named(ability)}
        if definition.rated:
            return {} if self.step else {"step": gettext("Give %(power)s its number, as its step.") % power}
        if needs_a_step(definition) and not (self.step or creature.spellcasting_step):
            lacking["step"] = gettext("Give %(power)s a step, or the creature a spellcasting step.") % power
        from_willpower = ability.kind == Kind.SPELL and creature.willpower_step
        rolls_effect = has_effect_step(replace(definition, has_effect_step=False))
        if rolls_effect and not (self.effect_step or from_willpower or creature.effect_step):
            lacking["effect_step"] = gettext("Give %(power)s an effect step, or the creature one.") % power
        return lacking


class Copy(Versioned):
    """A creature as it joined a fight. Later edits to the bestiary don't reach it."""

    body = models.OneToOneField(Body, models.CASCADE, primary_key=True, related_name="copy")
    name = models.CharField(max_length=100)
    public_name = models.CharField(max_length=100)
    stat_block = models.JSONField()
    # A mount, a companion or a spirit follows a character, and lasts from fight to fight.
    master = models.ForeignKey(Body, models.CASCADE, null=True, related_name="followers")

    class Meta:
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return self.name
