"""Words that come from an enum or a data file, where nothing marks them for translation."""

from rules.messages import word

ATTRIBUTES = (
    word("Dexterity"),
    word("Strength"),
    word("Toughness"),
    word("Perception"),
    word("Willpower"),
    word("Charisma"),
    word("dexterity"),
    word("strength"),
    word("toughness"),
    word("perception"),
    word("willpower"),
    word("charisma"),
)
STATS = (
    word("Physical Defense"),
    word("Spell Defense"),
    word("Social Defense"),
    word("Physical Armor"),
    word("Mystic Armor"),
    word("Wound Threshold"),
    word("Unconsciousness"),
    word("Death"),
)
STATUSES = (word("active"), word("unconscious"), word("dead"))
PHASES = (word("prepared"), word("running"), word("paused"), word("ended"))
SIDES = (word("party"), word("foes"))
LEVELS = (
    word("pathetic"),
    word("poor"),
    word("failure"),
    word("average"),
    word("good"),
    word("excellent"),
    word("extraordinary"),
)
KINDS = (
    word("attack"),
    word("talent"),
    word("skill"),
    word("knack"),
    word("spell"),
    word("power"),
    word("charm"),
    word("trait"),
    word("condition"),
    word("option"),
    word("basic"),
)
WIELDINGS = (word("melee"), word("missile"), word("thrown"), word("unarmed"))
ROLLS = (
    word("attack"),
    word("casting"),
    word("damage"),
    word("effect"),
    word("initiative"),
    word("knockdown"),
    word("recovery"),
    word("weaving"),
    word("Attack"),
    word("Casting"),
    word("Damage"),
    word("Initiative"),
    word("Knockdown"),
    word("Recovery"),
    word("Weaving"),
)
AMOUNTS = (word("step"), word("wounds"))
WAYS = (word("flight"), word("swimming"), word("climbing"), word("burrowing"))
REGIONS = (word("safe"), word("open"), word("tainted"), word("corrupt"))
BUDGETS = (
    word("Knowledge ranks"),
    word("Artisan ranks"),
    word("Speak Language ranks"),
    word("Read and Write Language ranks"),
)
COMBAT_OPTIONS = (
    word("Aggressive Attack"),
    word("Defensive Stance"),
    word("Called Shot"),
    word("Blindsided"),
    word("Harried"),
    word("Partial cover"),
    word("Full darkness"),
    word("Medium range"),
    word("Long range"),
    word("Attack to Knockdown"),
    word("Attack to Stun"),
    word("Shatter a Shield"),
    word("Grappled"),
    word("Surprised"),
    word("Slight darkness"),
    word("Partial darkness"),
)
SENSES = (word("sight"), word("sound"), word("smell"), word("touch"), word("taste"))
PERCEPTION = (
    word("Dusk or dawn"),
    word("Darkness"),
    word("Light rain or snow"),
    word("Heavy rain or snow"),
    word("25% concealed"),
    word("50% concealed"),
    word("75% concealed"),
    word("95% concealed"),
    word("Camouflaged"),
    word("Contrasting color"),
    word("Distinctive shape"),
    word("Seen before"),
    word("Soft background noise"),
    word("People talking"),
    word("Boisterous talk or singing"),
    word("Loud noise or battle, 10-19 yards"),
    word("Loud noise or battle, 20-49 yards"),
    word("Loud noise or battle, 50+ yards"),
    word("Lower pitch than the background"),
    word("Higher pitch than the background"),
    word("Steady, contrasting rhythm"),
    word("Heard before"),
    word("The only sound"),
    word("Obvious odor"),
    word("Other odors present"),
    word("Very hot or cold"),
    word("Wearing gloves"),
    word("Obvious taste"),
    word("Has a cold"),
)
