"""How often a plain warrior of circle N beats each of Kaer's creatures of challenge N, in a duel.

uv run python -m tests.benchmarks.bestiary [duels for each]

Both only strike, dodge and spend karma. Powers count where they work unasked, as poison and Fury do.
"""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from statistics import mean, quantiles

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
django.setup()

from combat.creatures.bestiary import starter_blocks  # noqa: E402
from combat.models.creatures import POWER_KINDS  # noqa: E402
from rules.abilities.build import Weapon  # noqa: E402
from rules.abilities.terms import Kind, Stat  # noqa: E402
from rules.actors import from_sheet, from_stat_block  # noqa: E402
from rules.actors.attributes import Attribute  # noqa: E402
from rules.actors.characteristics import Lineage, Path, Sheet  # noqa: E402
from rules.actors.state import ActorState  # noqa: E402
from rules.dice.modifiers import Modifier  # noqa: E402
from rules.dice.rolls import throw  # noqa: E402
from rules.editions.rulesets import ED1, ED3, ED4  # noqa: E402
from rules.resolution import procedure  # noqa: E402
from rules.resolution.apply import apply  # noqa: E402
from rules.resolution.attempts import Attempt, Target  # noqa: E402
from rules.resolution.events import Stood, TimePassed  # noqa: E402
from rules.resolution.questions import Answer, Purpose  # noqa: E402
from rules.resolution.state import Phase, State  # noqa: E402
from tests.rules.table import learned  # noqa: E402

_MOST_ROUNDS = 40


@cache
def warrior(circle, ruleset):
    """A human, whose sword, armor and defenses grow as forging and thread items would have them."""
    ranks = {"Melee Weapons": circle + 1, "Avoid Blow": circle}
    ranks |= {"Karma Ritual": circle, "Durability": circle * (circle > 1)} if ruleset is not ED4 else {}
    ranks |= {"Second Attack": circle - 2} if circle >= 8 else {}
    talents = (learned(name, rank, Kind.TALENT, ruleset) for name, rank in ranks.items() if rank)
    bonuses = {Stat.PHYSICAL_ARMOR: 5 + circle // 2, Stat.PHYSICAL_DEFENSE: circle // 2}
    bonuses |= {Stat.SPELL_DEFENSE: circle // 2}
    sheet = Sheet(
        dict(zip(Attribute, (16 + circle // 4, 16, 14, 12, 11, 10), strict=True)),
        ranks=tuple(replace(one, of_discipline=True) for one in talents),
        weapons=(Weapon("sword", "Sword", 4 + circle),),
        modifiers={stat: (Modifier("Gear", amount),) for stat, amount in bonuses.items()},
        lineage=Lineage(karma_max=10, karma_modifier=5),
        paths=(Path("Warrior", circle, 9, 7),),
    )
    profile = from_sheet.derive(sheet, ruleset)
    return ActorState(ruleset, profile, karma=profile.karma, owner="seat")


def creature(block, ruleset):
    powers = []
    for name, steps in block.get("powers", {}).items():
        for kind in [steps["only_as"]] if "only_as" in steps else POWER_KINDS:
            with suppress(ValueError):
                power = learned(name, kind=kind, ruleset=ruleset)
                powers.append(from_stat_block.Power(power, steps.get("step"), steps.get("effect_step")))
                break
    ratings = (block.get(stat) for stat in (Stat.WOUND_THRESHOLD, Stat.UNCONSCIOUSNESS, Stat.DEATH))
    stats = zip(Stat, (*block["defenses"], *block["armor"], *ratings), strict=True)
    stat_block = from_stat_block.StatBlock(
        {stat: value for stat, value in stats if value is not None},
        block["initiative_step"],
        block.get("knockdown_step"),
        dict(zip(Attribute, block["steps"], strict=True)),
        tuple(from_stat_block.Attack(name, *steps) for name, steps in block["attacks"].items()),
        tuple(powers),
        **{
            key: block[key] for key in ("actions", "spellcasting_step", "karma", "karma_step") if key in block
        },
    )
    profile = from_stat_block.profile(stat_block, ruleset)
    return ActorState(ruleset, profile, karma=profile.karma, side="foes")


def _blows(actor):
    attacks = [one for one in actor.profile.abilities if one.kind is Kind.ATTACK]
    return attacks[:1] * actor.actions_left + [one for one in attacks if one.granted]


def hero_wins(hero, foe, chance):
    def die(sides):
        return chance.randint(1, sides)

    def dice(state, question):
        if not question.default and question.purpose is not Purpose.REACTION:
            return Answer()
        option, roller = question.options[0], state.actors.get(question.who)
        pool = option.pool
        if pool and pool.karma and question.purpose is Purpose.TEST and roller.karma:
            pool = roller.profile.with_karma(pool)
        return Answer((option.key,), pool and throw(pool, die))

    state = State(hero.ruleset, {"hero": hero, "foe": foe}, phase=Phase.RUNNING, round=1)
    for _ in range(_MOST_ROUNDS):
        order = sorted(state.actors, key=lambda who: -throw(state.actors[who].initiative_pool, die).total)
        for who, other in (order, order[::-1]):
            blows = _blows(state.actors[who])
            if state.actors[who].knocked_down:
                state, blows = apply(state, Stood(who)), blows[1:]
            for blow in blows:
                attempt = Attempt(blow, who, (Target(other),), str(chance.random()), state.clock)
                state = procedure.resolve(state, procedure.begin(attempt), dice).state
                if not all(actor.can_act for actor in state.actors.values()):
                    return state.actors["hero"].can_act
        state = apply(state, TimePassed(state.ruleset.round_seconds, rounds=1))
    return False


def share_won(block, ruleset, duels, chance):
    hero, foe = warrior(block["challenge"], ruleset), creature(block, ruleset)
    return mean(hero_wins(hero, foe, chance) for _ in range(duels))


def main(duels):
    for ruleset in (ED1, ED3, ED4):
        # Challenge 1 also holds all that are less than a match.
        blocks = [block for block in starter_blocks(ruleset).values() if block["challenge"] > 1]
        shares = [share_won(block, ruleset, duels, Random(seed)) for seed, block in enumerate(blocks)]
        low, *_, high = quantiles(shares, n=10)
        print(
            f"{ruleset.name}: the hero wins {mean(shares):.0%}; 4 creatures in 5 lie in {low:.0%}–{high:.0%}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
