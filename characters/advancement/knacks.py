"""The knacks that a hero's talents open, and those that an earlier import left in the notes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from characters.advancement.circles import CircleProgress
from characters.advancement.ranks import Ranks
from characters.advancement.talents import TalentTerms
from characters.catalogue.knacks import spellings
from characters.catalogue.lookup import Catalogue
from characters.catalogue.names import name_key
from characters.catalogue.secrecy import public_abilities
from characters.models import Ability, Character, Note
from rules.abilities.terms import Kind
from rules.editions.options import Advancement
from rules.messages import Message, msg, name_of
from rules.progression import advancement
from rules.progression.knacks import talent_of

_NOTED = re.compile(r"^Knacks: (.*)$", re.MULTILINE)


@dataclass(frozen=True)
class KnackOffer:
    knack: Ability
    talent: str
    rank: int  # That it needs.
    price: int
    obstacle: Message | None


def knacks_on_offer(
    catalogue: Catalogue,
    rules: Advancement,
    held: Ranks,
    standings: list[CircleProgress],
    terms: TalentTerms,
) -> Iterator[KnackOffer]:
    known = [catalogue.current(row.ability) for row in held.knacks]
    rows = {str(row.pk): row for row in held.talents}
    ranks = [row.ability.learned(key, row.rank, row.speciality) for key, row in rows.items()]
    counts = Counter(talent.key for knack in known if (talent := talent_of(knack.definition, ranks)))
    disciplines = {standing.discipline.key for standing in standings}
    others = public_abilities(catalogue.campaign).filter(kind=Kind.KNACK)
    for knack in others.exclude(key__in=[one.key for one in known]):
        is_for_them = not knack.discipline or disciplines & {*map(name_key, knack.discipline.split(","))}
        if not (is_for_them and (learned := talent_of(knack.definition, ranks))):
            continue
        row = rows[learned.key]
        offers = [offer for one in standings for talent, offer in one.taught if talent.key == row.ability.key]
        of_discipline, name = any(offer.kind == "discipline" for offer in offers), str(row.ability)
        needed, obstacle = advancement.knack_rank(rules, knack.circle, of_discipline=of_discipline), None
        if not offers:
            obstacle = msg("{talent} was not learnt through a discipline.", talent=name_of(name))
        elif row.rank < (rank := max(needed, counts[learned.key] + 1)):  # A talent has a knack for each rank.
            obstacle = msg("It needs {talent} at rank {rank}.", talent=name_of(name), rank=rank)
        price = advancement.knack_price(rules, needed, terms.price(row.ability, 1))
        yield KnackOffer(knack, name, needed, price, obstacle)


def knacks_in_the_notes(catalogue: Catalogue, character: Character) -> list[Ability]:
    """Those that the catalogue has, and the sheet lacks."""
    texts = Note.objects.unarchived().filter(character=character).values_list("text", flat=True)
    talents = [row.ability.name for row in character.talent_set.all()]
    names = (name for text in texts for line in _NOTED.findall(text) for name in line.split(","))
    found = (catalogue.named(Ability, one, Kind.KNACK) for name in names for one in spellings(name, talents))
    known = {row.ability.key for row in character.knack_set.all()}
    return [knack for knack in dict.fromkeys(found) if knack and knack.key not in known]
