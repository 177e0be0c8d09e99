"""Random input for every type of action. Where one needs another before it, it does that one first."""

from functools import cached_property, partial
from io import BytesIO
from uuid import uuid4

from django.core.files.base import ContentFile
from PIL import Image

from campaign.actions.registry import perform
from campaign.errors import Refused
from campaign.log.reversals import standing
from campaign.models import Article, Night, Picture, Whisper
from characters.advancement.purchases import offers_to
from characters.market.possessions import possessions
from characters.models import Forging, Gear, Legend, Loot, Oath, Plan, ThreadRank, Wish
from characters.requested_tests import awaited_rolls
from combat.display.marks import Marks
from combat.encounters import targets, turn_order
from combat.encounters.services import prepare
from combat.encounters.spirits import is_summoned
from combat.resolution.run import awaited
from rules.abilities.schema import Aim, Trigger
from rules.actors.state import fits
from rules.resolution.questions import Purpose
from tests.factories import CreatureFactory
from tests.rivals import NAME as RIVAL
from tests.rivals import add_rival
from tests.veterans import listed, make_a_summoner, make_veterans

WARES = ("Short Sword", "Ring Mail", "Booster Potion", "Torch", "Pony")
INPUTS = {}


def furnish(game):
    """Something for each action to work on, where no action makes it."""
    make_a_summoner(make_veterans(game))
    rival, campaign = add_rival(game), game.campaign
    thom = game["Thom"].character
    for talent in ("Haggle", "Forge Weapon"):
        thom.talent_set.create(ability=listed(game, talent, "talent"), rank=7)
    thom.weapon_set.create(name="Spear", damage_step=4)
    thom.note_set.create(text="Knacks: Hamstring")
    thom.potion_set.create(name="Booster", recovery_steps=8, quantity=3)
    thom.threaditem_set.create(name="Lantern").ranks.create(rank=1, price=200)
    thom.forging_set.create(piece=thom.weapon_set.first().pk, figure="damage", amount=1)
    rival.armor_set.create(name="Split Shield", physical_defense=1, shattered=True)
    CreatureFactory(campaign=campaign, name="Charger", category="mount", strength_step=8, movement=16)
    write = partial(campaign.articles.create, author=game.gm)
    adventure = write(title="The flood", kind="adventure")
    for position in (1, 2):
        write(title=f"Part {position}", kind="chapter", parent=adventure, position=position)
    for kind in ("note", "note", "quest", "person", "table"):
        write(title=f"{kind} {campaign.articles.count()}", kind=kind, text="Dripping")
    Image.new("RGB", (40, 30)).save(content := BytesIO(), "WEBP")
    Picture.objects.create(campaign=campaign, file=ContentFile(content.getvalue(), "map.webp"))
    prepare(game.gm, "The spare room")
    game.do("award_legend", each=90_000)
    game.do("find_coins", silver=5000, to=str(thom.pk))


class Evening:
    def __init__(self, game, chance, after_each=lambda entry: None):
        self.game, self.chance, self.after_each = game, chance, after_each
        self.pick, self.entries, self.done, self.refusals = chance.choice, [], set(), {}

    def do(self, type, **given):
        """What isn't given is drawn. `by` is a player's seat, and `where` another encounter."""
        return self.send(type, **INPUTS[type](self) | given)

    def send(self, type, by=None, where=None, **values):
        data = {"action_id": uuid4(), "type": type, **values}
        entry = perform(by or self.game.gm, data, None if by else where or self.game.at)
        self.__dict__.pop("state", None)
        self.entries.append(entry)
        self.done.add(type)
        self.after_each(entry)
        return entry

    def attempt(self, type):
        try:
            self.do(type)
        except Refused as refusal:
            self.refusals[type] = str(refusal)

    def settle(self):
        while self.state.waits:
            self.do("answer")

    def one(self, find, type=None, **given):
        """One of those found. If there are none, that action should make some."""
        if not (found := list(find())) and type:
            self.do(type, **given)
            found = list(find())
        if not found:
            raise Refused("There is none.")
        return self.pick(found)

    def unless(self, holds, type, **given):
        if not holds:
            self.do(type, **given)
        return {}

    @cached_property
    def state(self):
        return self.game.state

    @property
    def campaign(self):
        return self.state.campaign

    @property
    def coin(self):
        return self.chance.random() < 0.5

    def those(self, test):
        return [one for one in self.state.actors.values() if not one.has_left and test(one)]

    def named(self, name):
        return self.one(lambda: self.those(lambda one: one.character and one.name.startswith(name)))

    @property
    def hero(self):
        return self.named(self.pick(["Thom", "Targ"]))

    @property
    def target(self):
        return self.pick(self.state.listed or list(self.state.actors.values()))

    @property
    def actor(self):
        return self.pick([turn_order.active(self.state) or self.target, self.target])

    @property
    def foe(self):
        return self.one(lambda: [one for one in self.state.listed if not one.owner])

    @property
    def somewhere(self):
        return [self.chance.randrange(6), self.chance.randrange(5)]

    def row(self, model, type=None, **given):
        return self.one(model.objects.unarchived, type, **given)

    def article(self, *kinds):
        return self.one(lambda: Article.objects.unarchived().filter(kind__in=kinds).order_by("title")).pk

    def under(self, ruleset):
        return self.unless(self.campaign.ruleset == ruleset, "change_edition", ruleset=ruleset)

    def in_a_fight(self):
        return self.unless(self.state.is_running, "start")

    def in_order(self):
        self.in_a_fight()
        return self.unless(not turn_order.yet_to_roll(self.state), "initiative")

    def on_a_map(self):
        return self.unless(self.state.ground, "set_map")

    def at_market(self):
        return self.unless(self.campaign.market, "open_market")


def draws(*types):
    def register(draw):
        INPUTS.update(dict.fromkeys(types, draw))
        return draw

    return register


@draws("use")
def _use(e):
    actor = e.actor
    ability = e.pick([one for one in actor.profile.abilities if one.is_deed][: e.pick([1, 6, 99])])
    use = {"actor": actor.id, "ability": ability.key}
    use["karma"] = bool(actor.character and e.chance.random() < 0.3)
    if mark := e.pick(Marks(e.state, e.game.gm, actor, ability).all or [None]):
        use |= {"target": mark.target} | ({"subject": mark.subject} if mark.subject else {})
    use |= {"subject": "Runes", "difficulty": 3} if ability.definition.aim is Aim.SCRIPT else {}
    boosts = [boost.key for boost in actor.profile.triggered_by(Trigger.ROLL) if fits(boost, ability)]
    return use | {"boost": e.pick(["", *boosts])}


@draws("answer")
def _answer(e):
    if not e.state.waits:
        e.send("attack", actor=e.foe.id, target=e.hero.id, roll=25)
    wait = e.one(lambda: e.state.waits[:1])
    question = awaited(e.state, wait)[1]
    keys = [option.key for option in question.options]
    if not keys or (question.declining and e.chance.random() < 0.2):
        return {"wait": wait.pk, "decline": True}
    if question.purpose is Purpose.AREA:
        return {"wait": wait.pk, "inside": e.chance.sample(keys, min(2, len(keys)))}
    faces = [[2]] * len(question.options[0].pool.sides) if question.purpose is Purpose.FACES else None
    return {"wait": wait.pk, "option": e.pick(keys), "roll": faces}


@draws("condition")
def _condition(e):
    hexed = {"name": "Hexed", "does": "steps", "applies_to": "all", "amount": -1, "once": True}
    slowed = {"name": "Slowed", "rounds": e.chance.randint(0, 2)}
    return {"target": e.target.id} | e.pick([hexed, slowed, slowed])


@draws("undo")
def _undo(e):
    return {"entry": e.one(lambda: e.entries, "damage").pk}


@draws("undo_turn", "undo_round")
def _undo_turn(e):
    own = standing(e.campaign).filter(round__gt=0)
    return {"entry": e.one(own.all, "next_round").pk}


def _an_attempt(e):
    own = [entry.pk for entry in e.entries]
    return e.one(lambda: standing(e.campaign).filter(pk__in=own, replay__isnull=False), "attack").pk


@draws("redo")
def _redo(e):
    return {"entry": e.do("undo").reversed.first().entry_id}


@draws("group")
def _group(e):
    e.send("join", creature=e.campaign.creatures.get(name="Ghoul").pk, count=2)
    return {"targets": [one.id for one in e.state.listed[-2:]]}


def _member(e):
    return e.one(lambda: e.state.groups(), "group")


def _follower(e):
    return e.one(lambda: e.those(lambda one: one.master), "give_follower").id


def _rider(e):
    e.under("ed4")
    return e.one(lambda: e.those(lambda one: one.state.mount), "mount").id


@draws("mount")
def _mount(e):
    e.under("ed4")
    return {
        "actor": e.one(
            lambda: e.those(lambda one: "mount" in one.profile.tags and one.master), "give_follower"
        ).master.id
    }


def _spirit(e):
    if not e.those(is_summoned):
        e.under("ed4")
        ardis = e.named("Ardis").id
        e.send("use", actor=ardis, ability="Summon", subject="Fire Elemental", rating=3, roll=30)
        e.settle()
    return e.one(lambda: e.those(is_summoned)).id


@draws("count_service")
def _count_service(e):
    e.do("set_services", target=(spirit := _spirit(e)))
    return {"target": spirit}


@draws("recharge")
def _recharge(e):
    e.under("ed4")
    targ = e.named("Targ")
    e.send("attack", actor=targ.id, target=e.foe.id, roll=2, boost="Desperate Blow", reaction="none")
    return {"actor": targ.id, "charm": targ.character.charm_set.first().pk}


@draws("buy", "plan_training")
def _purchase(e):
    hero = e.hero
    return {"actor": hero.id, "purchase": e.one(lambda: list(offers_to(e.game.gm, hero).talents())[:2]).key}


@draws("approve_purchase", "decline_purchase")
def _wish(e):
    if not Wish.objects.unarchived():
        e.unless(not e.campaign.fight, "pause")
        e.do("require_approval", on=True)
        e.do("instant_training", on=True)
        wanted = INPUTS[type := e.pick(["buy", "buy_ware"])](e)
        e.send(type, by=e.state.actors[wanted["actor"]].owner, **wanted)
    return {"wish": e.row(Wish).pk}


@draws("sell_ware")
def _sell_ware(e):
    e.at_market()
    hero = e.hero
    return {"actor": hero.id, "item": e.one(lambda: possessions(hero)).row.pk}


@draws("give_item")
def _give_item(e):
    def orbs():
        return [row for model in (Loot, Gear) for row in model.objects.filter(name="Orb", archived=0)]

    return {"item": e.one(orbs, "find_item").pk, "to": e.hero.id, "quantity": 1}


@draws("meditate")
def _meditate(e):
    ardis = e.named("Ardis")
    return {"actor": ardis.id, "matrices": {e.one(lambda: ardis.matrices).id: e.pick(ardis.spells).key}}


@draws("equip")
def _equip(e):
    e.under("ed4")
    hero = e.hero
    weapon = e.one(lambda: hero.equipment.hands.weapons)
    return {"actor": hero.id, "item": weapon.id, "on": not weapon.in_hand}


@draws("read_whisper")
def _read_whisper(e):
    whisper = e.one(lambda: Whisper.objects.unarchived().filter(read=False), "whisper")
    return {"by": whisper.seat, "whisper": whisper.pk}


@draws("fit_map")
def _fit_map(e):
    e.unless(e.state.ground and e.state.ground.fit, "set_map", picture=e.campaign.pictures.get().pk)
    return {"hexes": e.chance.randint(6, 9)}


@draws("hand_over")
def _hand_over(e):
    who = e.named("Ardis")
    return {"actor": who.id, "seat": e.game.gm.pk if who.is_hero else None}


def _on_a_sheet(name, model, type=None):
    def draw(e):
        row = e.row(model, type)
        return {"actor": row.character_id, name: row.pk}

    return draw


def _owned(e, owner, field, rows, **lookup):
    who = e.named(owner)
    found = getattr(who.character, rows).unarchived().filter(**lookup)
    return {"actor": who.id, field: e.one(found.all).pk}


def _call(e):
    return e.one(lambda: awaited_rolls(e.campaign).order_by("body__created"), "request_test")


def _night(e):
    return e.row(Night, "begin_night").pk


def _each(types, draw):
    return dict.fromkeys(types.split(), draw)


INPUTS |= {
    # The fight
    "start": lambda e: e.unless(not e.state.is_running, "pause"),
    **_each("pause end_fight next_round", Evening.in_a_fight),
    "initiative": lambda e: e.in_a_fight() | e.unless(turn_order.yet_to_roll(e.state), "next_round"),
    "rename_encounter": lambda e: {"name": e.pick(["The well", "The stairs"])},
    "discard": lambda e: {"where": e.campaign.encounters.get(name="The spare room").pk},
    **_each("end_turn hold flee take_turn", lambda e: e.in_order() | {"actor": e.actor.id}),
    "reorder": lambda e: e.in_order() | {"target": e.target.id, "direction": e.pick(["up", "down"])},
    "join": lambda e: {"creature": e.campaign.creatures.get(name="Ghoul").pk, "hidden": e.coin},
    "arrive": lambda e: {
        "target": e.one(lambda: [one for one in e.state.listed if not e.state.is_fighting(one)], "flee").id
    },
    **_each("hide reveal change_side", lambda e: {"target": e.foe.id}),
    "remove": lambda e: {"target": e.target.id},
    "ungroup": lambda e: {"target": _member(e)},
    "group_attack": lambda e: e.in_order() | {"actor": _member(e), "target": e.hero.id},
    "attack": lambda e: {"actor": e.actor.id, "target": e.target.id},
    "roll": lambda e: {"actor": e.actor.id, "effect": e.coin},
    **_each("stand_up recover", lambda e: {"actor": e.hero.id}),
    "stance": lambda e: {
        "actor": (who := e.actor).id,
        "stance": e.one(lambda: who.state.stances),
        "on": True,
    },
    "habit": lambda e: {"actor": e.hero.id, "ability": "Avoid Blow", "habit": e.pick(["always", "never"])},
    "drink": lambda e: _owned(e, "Thom", "potion", "potion_set"),
    "retarget": lambda e: {"entry": _an_attempt(e), "target": e.target.id},
    "amend": lambda e: {"entry": _an_attempt(e), "taken": 7},
    # Rulings
    "damage": lambda e: {
        "targets": [who.id for who in targets.within_reach(e.state, e.game.gm)[:3]],
        "step": 9,
    },
    "heal": lambda e: {"target": e.target.id, "amount": 6},
    "set": lambda e: {"target": e.target.id, "wounds": 1, "karma": 2, "knocked_down": e.coin},
    "end_effect": lambda e: {
        "effect": e.one(lambda: [x for who in e.state.listed for x in e.state[who].effects], "condition").id
    },
    "astral_region": lambda e: {"region": e.pick(["open", "tainted"])},
    # The map
    "set_map": lambda e: {"width": 6, "height": 5},
    **_each("place_sides remove_map", Evening.on_a_map),
    "move": lambda e: e.on_a_map() | {"actor": e.actor.id, "to": e.somewhere},
    "draw": lambda e: e.on_a_map() | {"tool": e.pick(["wall", "fog", "erase"]), "hexes": [e.somewhere]},
    "set_token": lambda e: e.on_a_map() | {"target": e.target.id, "size": 2, "on_the_map": e.coin},
    # Followers and spirits
    "give_follower": lambda e: {"actor": e.hero.id, "creature": e.campaign.creatures.get(name="Charger").pk},
    "take_follower": lambda e: {"target": _follower(e)},
    "dismount": lambda e: {"actor": _rider(e)},
    "charge": lambda e: e.in_a_fight() | {"actor": _rider(e)},
    "brace": lambda e: e.under("ed4") | e.in_a_fight() | {"actor": e.named("Thom").id},
    "set_services": lambda e: {"target": _spirit(e), "services": e.pick([1, 2])},
    "dismiss": lambda e: {"target": _spirit(e)},
    # The GM's characters
    "rest_character": lambda e: {"actor": e.named(RIVAL).id},
    "meet": lambda e: {"actor": (who := e.named(RIVAL)).id, "on": not who.body.is_present},
    "set_attitude": lambda e: {"actor": e.named(RIVAL).id, "attitude": e.pick(["hostile", "loyal"])},
    "retire": lambda e: {"actor": e.named("Me'gana").id},
    # The GM's screen
    "roll_dice": lambda e: {"step": 8, "secret": e.coin},
    "yes_or_no": lambda e: {"secret": e.coin},
    "request_test": lambda e: {"difficulty": 6, "secret": e.coin},
    "answer_test": lambda e: {"call": _call(e).pk},
    **_each("roll_for_the_rest stop_waiting", lambda e: {"request": _call(e).request_id}),
    "whisper": lambda e: {"to": e.hero.owner.pk, "text": "Behind you"},
    # Sheets
    "mend": lambda e: _owned(e, RIVAL, "item", "armor_set", shattered=True),
    "count_ammunition": lambda e: (
        e.under("ed4") | _owned(e, RIVAL, "item", "weapon_set", name="Longbow") | {"count": e.pick([3, 9])}
    ),
    "allow_karma": lambda e: e.under("ed3") | {"actor": e.hero.id, "use": "initiative", "on": True},
    "karma_ritual": lambda e: e.do("set", target=(hero := e.hero).id) and {"actor": hero.id},
    # Time
    **_each("refill_karma new_day begin_night", lambda e: {}),
    "rest": lambda e: {"tests": True},
    "pass_time": lambda e: {"minutes": e.pick([10, 200])},
    "travel": lambda e: {"days": 1, "camp": e.coin},
    "grant_downtime": lambda e: {"days": e.pick([2, 40])},
    "finish_downtime": lambda e: e.unless(e.campaign.downtime, "grant_downtime"),
    "plan_forging": lambda e: {
        "actor": (thom := e.named("Thom")).id,
        "work": f"forge:{e.one(thom.character.weapon_set.unarchived).pk}",
    },
    "drop_step": _on_a_sheet("step", Plan, "plan_training"),
    "swear_oath": lambda e: {"actor": e.hero.id, "kind": e.pick(["peace", "sworn"])},
    "end_oath": lambda e: _on_a_sheet("oath", Oath, "swear_oath")(e) | {"broken": e.coin},
    "end_forging": _on_a_sheet("forging", Forging),
    # Treasure and the market
    "find_item": lambda e: {"name": "Orb", "quantity": 2},
    "find_coins": lambda e: {"silver": 50},
    "split_coins": lambda e: {"silver": 50, "heroes": [e.hero.id, e.hero.id], "from_stash": e.coin},
    **_each("spend_coins give_coins", lambda e: {"silver": 5, "giver": e.hero.id, "to": "stash"}),
    "open_market": lambda e: {"social_defense": 5},
    "close_market": Evening.at_market,
    "stock_ware": lambda e: e.at_market() | {"ware": e.pick(WARES), "on": e.coin},
    **_each("buy_ware give_ware", lambda e: e.at_market() | {"actor": e.hero.id, "ware": e.pick(WARES)}),
    "haggle": lambda e: e.at_market() | {"actor": e.named("Thom").id},
    # Advancement
    "award_legend": lambda e: {"each": 300, "fights": [e.game.at]},
    "forgo_award": lambda e: e.in_a_fight() | (e.do("end_fight") and {"fights": [e.game.at]}),
    "add_legend": lambda e: {"actor": e.hero.id, "amount": 100, "reason": "A song"},
    "correct_legend": lambda e: {
        "line": e.row(Legend, "add_legend").pk,
        "amount": 70_000,
        "reason": "A saga",
    },
    "take_over_knacks": lambda e: e.under("ed4") | {"actor": e.named("Thom").id},
    "reveal_rank": lambda e: {"rank": e.row(ThreadRank).pk},
    # The campaign
    "change_edition": lambda e: {"ruleset": e.pick(["ed1", "ed3", "ed4"])},
    "house_rule": lambda e: {"switch": "dice", "setting": e.pick(["ed1", "ed3", "ed4"])},
    **_each("require_approval instant_training", lambda e: {"on": e.coin}),
    "rename_campaign": lambda e: {"name": "The Dry Kaer"},
    "end_night": lambda e: {},
    "redraft": lambda e: {"night": _night(e)},
    "attend": lambda e: {"night": _night(e), "seat": e.hero.owner.pk, "present": e.coin},
    # The journal
    **_each("show_handout hide_handout publish", lambda e: {"article": e.article("note", "quest", "person")}),
    "remove_article": lambda e: {"article": e.article("note")},
    "finish_quest": lambda e: {"article": e.article("quest"), "done": True},
    "finish_chapter": lambda e: {"article": e.article("chapter"), "done": True},
    "move_chapter": lambda e: {"article": e.article("chapter"), "direction": e.pick(["up", "down"])},
    "show_passage": lambda e: {"article": e.article("chapter"), "passage": "Water drips."},
    "press": lambda e: {
        "article": e.article("chapter"),
        "button": e.pick(["find: Orb", "find: 3 gold", "award: 50", "test: Perception", "roll: step 8"]),
    },
    "run_adventure": lambda e: {"article": e.article("adventure")},
    "set_persons_attitude": lambda e: {"article": e.article("person"), "attitude": "hostile"},
    "roll_table": lambda e: {"table": e.article("table")},
}
