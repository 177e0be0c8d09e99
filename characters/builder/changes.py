"""One tap in the builder. A draft may overspend on the way: the limits are checked when it is finished."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import uuid4

from django.utils.translation import gettext
from rest_framework import serializers

from campaign.errors import Refused
from campaign.log.messages import term
from characters.builder.build import Build, SkillChoice, Stage, above_the_highest
from characters.builder.suggestions import pick_options, suggest
from characters.models import Ability, ArmorType
from rules.actors.attributes import Attribute
from rules.limits import MAX_RANK

Row = TypeVar("Row")
_MOST_ROWS = 40
_MOST_POINTS = 100_000_000


@dataclass(frozen=True)
class Tap:
    type: str
    key: str = ""
    by: int = 1
    text: str = ""
    number: int | None = None


def _among(rows: Mapping[str, Row], key: str) -> Row:
    if key not in rows:
        raise Refused(gettext("That isn't on offer to this hero. Choose from the list."))
    return rows[key]


def _ranked(ability: Ability, rank: int, by: int, highest: int) -> int:
    if by > 0 and rank + by > highest:
        raise Refused(above_the_highest(ability, highest))
    return max(0, rank + by)


def _with_room(rows: list[Row]) -> list[Row]:
    if len(rows) >= _MOST_ROWS:
        raise Refused(
            gettext("A new hero has room for %(most)d of these. Remove one first.") % {"most": _MOST_ROWS}
        )
    return rows


def _name(build: Build, tap: Tap) -> None:
    build.choices.name = tap.text


def _race(build: Build, tap: Tap) -> None:
    build.choices.race = _among(build.races, tap.key).key


def _discipline(build: Build, tap: Tap) -> None:
    if _among(build.disciplines, tap.key) != build.discipline:
        build.choices.discipline = tap.key
        build.choices.touched -= {Stage.TALENTS, Stage.SPELLS}


def _circle(build: Build, tap: Tap) -> None:
    if not tap.number or tap.number > MAX_RANK:
        raise Refused(gettext("Choose a circle from 1 to %(most)s.") % {"most": MAX_RANK})
    if tap.number != build.circle:
        build.choices.circle, build.choices.legend = tap.number, None
        build.choices.touched -= {Stage.TALENTS, Stage.SPELLS}


def _legend(build: Build, tap: Tap) -> None:
    build.choices.legend = tap.number


def _option(build: Build, tap: Tap) -> None:
    curriculum = build.curriculum
    talent = _among({t.key: t for t in curriculum.options} if curriculum else {}, tap.key)
    if curriculum and tap.by > 0:
        build.choices.talents.setdefault(talent.key, curriculum.rank_of(talent))
    else:
        build.choices.talents.pop(talent.key, None)


def _pick_options(build: Build, tap: Tap) -> None:
    pick_options(build)


def _attribute(build: Build, tap: Tap) -> None:
    attribute = _among({a.value: a for a in Attribute}, tap.key)
    before = build.bought[attribute]
    # After a change of race or a withdrawn waiver, the way back must stay open.
    if build.can_buy(attribute, before) and not build.can_buy(attribute, before + tap.by):
        stuck = (
            gettext("%(attribute)s can't start any higher.")
            if tap.by > 0
            else gettext("%(attribute)s can't start any lower.")
        )
        raise Refused(stuck % {"attribute": term(attribute.title())})
    build.choices.attributes[attribute] = before + tap.by


def _talent(build: Build, tap: Tap) -> None:
    ranks = build.choices.talents
    taught = {talent.key: talent for talent, offer in build.taught if offer.kind != "free"}
    talent = _among(build.all_talents if build.waived or tap.key in ranks else taught, tap.key)
    ranks[tap.key] = _ranked(talent, ranks.get(tap.key, 0), tap.by, build.highest_talent_rank)
    build.choices.talents = {key: rank for key, rank in ranks.items() if rank}


def _new_skill(build: Build, tap: Tap) -> None:
    _with_room(build.choices.skills).append(SkillChoice(uuid4().hex, _among(build.all_skills, tap.key).key))


def _skill(build: Build, tap: Tap) -> None:
    skill, choice = _among({choice.id: (skill, choice) for skill, choice in build.skills}, tap.key)
    choice.rank = _ranked(skill, choice.rank, tap.by, build.highest_rank)
    if not choice.rank:
        build.choices.skills.remove(choice)


def _speciality(build: Build, tap: Tap) -> None:
    _among({choice.id: choice for choice in build.choices.skills}, tap.key).speciality = tap.text


def _spell(build: Build, tap: Tap) -> None:
    _among(build.spells_on_offer, tap.key)
    others = [key for key in build.choices.spells if key != tap.key]
    build.choices.spells = [*others, tap.key] if tap.by > 0 else others


def _gear(build: Build, tap: Tap) -> None:
    """One armor and one shield: a new one takes the old one's place."""
    row = _among(build.all_gear, tap.key)
    if tap.by > 0:
        kept = [old.key for old in build.gear if not (isinstance(old, ArmorType) and old.kind == row.kind)]
        build.choices.gear = [*_with_room(kept), row.key]
    elif row.key in build.choices.gear:
        build.choices.gear.remove(row.key)


_CHANGES: dict[str, tuple[Callable[[Build, Tap], None], Stage]] = {
    "name": (_name, Stage.FINISH),
    "race": (_race, Stage.RACE),
    "discipline": (_discipline, Stage.DISCIPLINE),
    "circle": (_circle, Stage.DISCIPLINE),
    "legend": (_legend, Stage.DISCIPLINE),
    "attribute": (_attribute, Stage.ATTRIBUTES),
    "talent": (_talent, Stage.TALENTS),
    "option": (_option, Stage.TALENTS),
    "pick_options": (_pick_options, Stage.TALENTS),
    "new_skill": (_new_skill, Stage.SKILLS),
    "skill": (_skill, Stage.SKILLS),
    "speciality": (_speciality, Stage.SKILLS),
    "spell": (_spell, Stage.SPELLS),
    "gear": (_gear, Stage.GEAR),
}


class TapInput(serializers.Serializer[Any]):
    type = serializers.ChoiceField([*_CHANGES, "suggest"])
    key = serializers.CharField(required=False, allow_blank=True, max_length=320)
    by = serializers.ChoiceField([-1, 1], required=False)
    text = serializers.CharField(required=False, allow_blank=True, max_length=100)
    number = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=_MOST_POINTS)


def change(build: Build, data: Mapping[str, Any], *, sets_circle: bool = True) -> None:
    form = TapInput(data=data)
    form.is_valid(raise_exception=True)
    tap = Tap(**form.validated_data)
    if tap.type in ("circle", "legend") and not sets_circle:
        raise Refused(gettext("The GM approves purchases here, and so sets the starting circle."))
    if tap.type == "suggest":
        stage = _among({stage.value: stage for stage in Stage}, tap.key)
        build.choices.touched.discard(stage)
    else:
        make, stage = _CHANGES[tap.type]
        make(build, tap)
        build.choices.touched.add(stage)
    suggest(build, stage)
