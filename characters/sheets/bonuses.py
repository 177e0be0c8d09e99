"""A bonus that names a talent must name one that exists, or it would silently do nothing."""

from difflib import get_close_matches

from django.utils.translation import gettext as _

from campaign.errors import Refused
from campaign.language.names import named, spellings_of
from campaign.models import Campaign
from characters.catalogue.names import name_key
from characters.catalogue.secrecy import public_abilities
from characters.models import Character, Skill, Talent
from rules.abilities.terms import Kind


def checked_talent(campaign: Campaign, character: Character | None, applies_to: str, typed: str) -> str:
    """The talent's name as the sheet spells it, with any speciality."""
    if not typed:
        return ""
    if applies_to:
        raise Refused(
            _("A bonus goes to a characteristic or to a talent. Empty one of the two."), "test_name"
        )
    held = (
        model.objects.filter(character=character).values_list("ability__name") for model in (Talent, Skill)
    )
    listed = public_abilities(campaign).filter(kind__in=[Kind.TALENT, Kind.SKILL]).values_list("name")
    names = {name_key(name): name for rows in (*held, listed) for (name,) in rows}
    names = {name_key(other): name for name in names.values() for other in spellings_of(name)} | names
    talent, bracket, speciality = typed.partition("(")
    if found := names.get(name_key(typed)):
        return found
    if found := names.get(name_key(talent)):
        return f"{found} {bracket}{speciality}"
    likely = get_close_matches(name_key(talent), names, n=1)
    hint = _("Did you mean %(name)s?") % {"name": named(names[likely[0]])} if likely else ""
    unknown = _("There is no talent or skill “%(name)s”.") % {"name": typed}
    raise Refused(f"{unknown} {hint}".strip(), "test_name")
