"""What a change was to, for telling the GM. The log holds a message, a name, or one of these words."""

from campaign.log.changes import Change
from rules.messages import Message, Text, msg, word

_KAERS_OWN = {
    word("A whisper"),
    word("Game time"),
    word("Initiative"),
    word("The astral region"),
    word("The campaign"),
    word("The encounter"),
    word("The fight"),
    word("The ledger line"),
    word("The map"),
    word("The market"),
    word("The present adventure"),
    word("The running fight"),
}
# Any other field keeps its English name.
FIELDS = (
    word("ammunition"),
    word("amount"),
    word("astral region"),
    word("attendance"),
    word("attitude"),
    word("audience"),
    word("clock"),
    word("damage"),
    word("downtime"),
    word("fight"),
    word("group"),
    word("hidden"),
    word("house rules"),
    word("in hand"),
    word("initiative"),
    word("karma"),
    word("knocked down"),
    word("map"),
    word("market"),
    word("name"),
    word("position"),
    word("presence"),
    word("public name"),
    word("quantity"),
    word("rank"),
    word("reason"),
    word("round"),
    word("ruleset"),
    word("seat"),
    word("side"),
    word("state"),
    word("stun"),
    word("text"),
    word("worn"),
    word("wounds"),
)


def subject_of(change: Change) -> Text:
    about = change.about
    return Message(about) if isinstance(about, str) and about in _KAERS_OWN else about


def value_of(change: Change) -> Message:
    field = change.field.removesuffix("_id").replace("_", " ")
    return msg(
        "{subject}: {field}", subject=subject_of(change), field=Message(field) if field in FIELDS else field
    )
