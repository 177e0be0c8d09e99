from functools import cached_property

import msgspec
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.language.names import named
from campaign.log.messages import worded
from campaign.models.base import Versioned
from characters.catalogue import combinations, labels
from characters.catalogue.columns import Does, definition_of
from characters.catalogue.translations import shown_range
from characters.models.listed import Listed
from characters.models.numbers import BONUS, DIFFICULTY, MODIFIER, RANK, between
from rules.abilities.build import Learned
from rules.abilities.ranges import yards_in
from rules.abilities.schema import Against, Aim, Definition
from rules.abilities.summary import summary
from rules.abilities.terms import Kind, Resisted
from rules.actors.attributes import Attribute


class Ability(Listed, Versioned):
    """A talent, skill, knack, spell, power, charm or condition."""

    kind = models.CharField(_("kind"), max_length=10, choices=labels.KINDS, default=Kind.TALENT.value)
    attribute = models.CharField(
        _("attribute"),
        max_length=10,
        choices=labels.ATTRIBUTES,
        blank=True,
        help_text=_("A talent or skill rolls its rank + this attribute's step, or with none, its rank."),
    )
    circle = models.PositiveSmallIntegerField(
        _("circle"), default=1, validators=RANK, help_text=_("Sets how hard a spell or power is to dispel.")
    )
    takes_action = models.BooleanField(_("takes the action"), default=True)
    step_bonus = models.SmallIntegerField(_("step bonus"), default=0, validators=MODIFIER)
    strain = models.PositiveSmallIntegerField(_("strain"), default=0, validators=BONUS)
    requires_karma = models.BooleanField(_("requires karma"), default=False)
    successes_needed = models.PositiveSmallIntegerField(
        pgettext_lazy("field", "needs"),
        default=1,
        choices={1: _("Any success"), 2: _("Good, or two successes"), 3: _("Excellent, or three")},
    )
    falls_on_failure = models.BooleanField(_("a failed dodge knocks down"), default=False)
    discipline = models.CharField(_("discipline"), max_length=100, blank=True)
    range = models.CharField(pgettext_lazy("field", "range"), max_length=50, blank=True)
    has_effect_step = models.BooleanField(_("has an effect step to roll"), default=False)
    aim = models.CharField(_("aimed at"), max_length=15, choices=labels.AIMS, default=Aim.SELF.value)
    against = models.CharField(
        _("rolled against"), max_length=25, choices=labels.DIFFICULTIES, default=Against.NOTHING.value
    )
    difficulty = models.PositiveSmallIntegerField(
        _("difficulty"), null=True, blank=True, validators=DIFFICULTY
    )
    does = models.CharField(
        pgettext_lazy("field", "does"), max_length=15, choices=labels.OUTCOMES, default=Does.NOTHING.value
    )
    applies_to = models.CharField(
        _("applies to"), max_length=20, choices=labels.SCOPES | labels.STATS | labels.WIELDED, blank=True
    )
    test_name = models.CharField(_("or to the test named"), max_length=100, blank=True)
    amount = models.SmallIntegerField(
        pgettext_lazy("field", "amount"),
        default=0,
        validators=MODIFIER,
        help_text=_(
            "The change, like -2. For damage or healing: steps added to Willpower (a spell) "
            "or to the talent's own step."
        ),
    )
    resisted = models.CharField(
        _("damage is reduced by"), max_length=15, choices=labels.ARMORS, default=Resisted.PHYSICAL.value
    )
    amount_per_rank = models.SmallIntegerField(_("and for each rank"), default=0, validators=MODIFIER)
    duration = models.PositiveSmallIntegerField(
        pgettext_lazy("field", "lasts"),
        null=True,
        blank=True,
        validators=between(0, 10_000),
        help_text=_("Rounds count after the present one. Leave it empty to last until it is ended."),
    )
    duration_per_rank = models.PositiveSmallIntegerField(_("and for each rank"), default=0, validators=BONUS)
    unit = models.CharField(
        pgettext_lazy("unit of a duration", "in"), max_length=10, default="rounds", choices=labels.UNITS
    )
    once = models.BooleanField(_("used up by one roll"), default=False)
    threads = models.PositiveSmallIntegerField(_("threads"), default=0, validators=between(0, 20))
    weaving_difficulty = models.PositiveSmallIntegerField(
        _("weaving difficulty"), null=True, blank=True, validators=DIFFICULTY
    )
    reattuning_difficulty = models.PositiveSmallIntegerField(
        _("reattuning difficulty"), null=True, blank=True, validators=DIFFICULTY
    )
    outcome = models.CharField(
        _("words on a success"), max_length=200, blank=True, help_text=_("{result} stands for the total.")
    )
    behavior = models.JSONField(
        _("behavior"),
        default=dict,
        blank=True,
        help_text=_(
            "Its trigger and effects, in the words of the manual's page on abilities. "
            "It counts while “Does” is left at “Only rolls”."
        ),
    )

    class Meta(Listed.Meta):
        verbose_name = _("talent, spell, power or condition")
        verbose_name_plural = _("talents, spells, powers and conditions")

    def clean(self) -> None:
        super().clean()
        self.__dict__.pop("definition", None)  # A form has just changed the fields.
        self.behavior = {} if self.behavior is None else self.behavior
        if found := combinations.faults(self.kind, vars(self)):
            raise ValidationError(found)

    @cached_property
    def definition(self) -> Definition:
        return msgspec.convert(definition_of(self.kind, vars(self)), Definition)

    @property
    def is_matrix(self) -> bool:
        return self.definition.provides("matrix", "shared_matrix")

    @property
    def summary(self) -> str:
        return worded(summary(self.definition))

    @property
    def details(self) -> str:
        if self.kind == Kind.SPELL:
            threads = ngettext("%(count)d thread", "%(count)d threads", self.threads) % {
                "count": self.threads
            }
            circle = gettext("circle %(circle)s") % {"circle": self.circle}
            facts = [f"{named(self.discipline)} {circle}".strip(), threads, shown_range(self.range)]
        else:
            facts = [
                str(labels.ATTRIBUTES.get(self.attribute, "")),
                "" if self.takes_action else gettext("takes no action"),
            ]
        return " · ".join(
            filter(None, [*facts, self.summary, gettext("requires karma") * self.requires_karma])
        )

    def learned(self, key: object = None, rank: int | None = None, speciality: str = "") -> Learned:
        return Learned(
            key=str(key or self.pk),
            name=f"{self.name} ({speciality})" if speciality else self.name,
            kind=Kind(self.kind),
            definition=self.definition,
            rank=rank or self.circle,
            attribute=Attribute(self.attribute) if self.attribute else None,
            note=self.stored_note,
            unconfirmed=not self.confirmed,
            range=yards_in(self.range),
        )
