"""The GM's undo and redo."""

from uuid import UUID

from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.actions.registry import Input, action
from campaign.api.fields import Id
from campaign.errors import Conflict
from campaign.log.messages import worded
from campaign.log.reversals import CORRECTIONS, is_undone, reinstate, root_of, settle, withdraw
from campaign.models import Entry
from rules.messages import Text, msg


class EntryInput(Input):
    entry = Id()


@action("undo", EntryInput)
def undo(act: Act, entry: UUID) -> None:
    root = root_of(act.campaign, entry)
    place_beside(act, root)
    if is_undone(root):
        raise Conflict(_("“%(title)s” is already undone.") % {"title": worded(root.called.gm)}, "entry")
    if root.type not in CORRECTIONS:
        withdraw(act, root)
    # Undoing a correction or an amendment puts back what it had reversed.
    for reversal in root.reversed.select_related("entry").reverse():
        if is_undone(reversal.entry) == reversal.undone:
            (reinstate if reversal.undone else withdraw)(act, reversal.entry)
    if not act.reversals:
        raise Conflict(
            _("“%(title)s” has already been reversed.") % {"title": worded(root.called.gm)}, "entry"
        )
    finish_correction(act)


@action("redo", EntryInput)
def redo(act: Act, entry: UUID) -> None:
    root = root_of(act.campaign, entry)
    place_beside(act, root)
    if not is_undone(root):
        raise Conflict(_("“%(title)s” is not undone.") % {"title": worded(root.called.gm)}, "entry")
    reinstate(act, root)
    finish_correction(act)


def place_beside(act: Act, root: Entry) -> None:
    act.entry.encounter, act.entry.round = root.encounter, root.round


def finish_correction(act: Act, summary: Text = "") -> None:
    settle(act)
    said = []
    for reversal in act.reversals:
        entry, undone = reversal.entry, reversal.undone
        seen = entry.public and not (entry.reveals and undone)
        public = _reversed(entry.called.public or msg("an action"), undone=undone) if seen else None
        said.append((_reversed(entry.called.gm, undone=undone), public))
        act.entry.reveals |= entry.reveals
    if summary:
        act.title(summary, summary if any(public for _text, public in said) else None)
    else:
        act.title(*said.pop(0))
    for text, public in said:
        act.say(text, public)


def _reversed(title: Text, *, undone: bool) -> Text:
    return msg("Undone: {title}", title=title) if undone else msg("Redone: {title}", title=title)
