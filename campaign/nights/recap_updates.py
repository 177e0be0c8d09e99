"""Writing a night's recap, bringing it up to date, and taking an update back."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import translation
from django.utils.translation import gettext as _

from campaign.actions.context import Act
from campaign.errors import Refused
from campaign.journal.store import save
from campaign.log.ledger import Ledger
from campaign.log.messages import worded
from campaign.log.reversals import BOUNDS
from campaign.models import Article, Campaign, Night, Passage
from campaign.nights.passages import Passages, joined, revise, stands_in
from campaign.nights.recap import SUMMARY, draft
from campaign.nights.records import keep_language, language_of
from rules.limits import MAX_NOTE


def has_recap(night: Night) -> bool:
    return bool(night.recap and not night.recap.archived)


def start_recap(act: Act, night: Night, passages: Passages) -> None:
    """It stays out of the ledger, so that no undo takes away what the GM goes on to write."""
    recap = Article(
        campaign=act.campaign,
        author=act.seat,
        kind=Article.Kind.RECAP,
        title=str(night),
        text=joined(passages),
    )
    save(recap)
    night.recap, night.draft = recap, ""
    night.save(update_fields=["recap", "draft"])
    keep_language(act.campaign, night)
    Passage.objects.bulk_create(_rows(recap, passages))


def update_recap(act: Act, night: Night) -> bool:
    """Whether that changed its text, which stays in the language that it was drafted in."""
    with translation.override(language_of(night)):
        recap, fresh = night.recap, draft(act.campaign, night)
    assert recap
    _convert_whole_draft(night, recap, fresh)
    known = {row.key: row for row in recap.passages.unarchived()}
    text = revise(recap.text, {key: row.text for key, row in known.items()}, fresh)
    if len(text) > MAX_NOTE:
        raise Refused(
            _("The recap would be over the limit of %(limit)s characters. Shorten it first.")
            % {"limit": worded(f"{MAX_NOTE:,}")}
        )
    for key, row in known.items():
        if not stands_in(recap.text, row.text):
            continue  # The GM's now. Its row stays, so that it is never added again.
        if key in fresh:
            act.ledger.set(row, "text", fresh[key], recap.title)
        else:
            act.ledger.archive(row)
    rows = _rows(recap, fresh)
    act.ledger.create(*(row for row in rows if row.key not in known))
    for moved in (row for row in rows if row.key in known and known[row.key].place != row.place):
        recap.passages.filter(key=moved.key).update(place=moved.place)
    changed = _write(recap, text)
    act.stirs_table |= changed and recap.audience != Article.Audience.GM
    return changed


def _rows(recap: Article, passages: Passages) -> list[Passage]:
    return [
        Passage(recap=recap, key=key, text=text, place=n) for n, (key, text) in enumerate(passages.items())
    ]


def _convert_whole_draft(night: Night, recap: Article, fresh: Passages) -> None:
    if night.draft:
        rows = _rows(recap, fresh)
        Passage.objects.bulk_create(r for r in rows if r.key.startswith(SUMMARY) or r.text in night.draft)
        night.draft = ""
        night.save(update_fields=["draft"])


def _write(recap: Article, text: str) -> bool:
    if changed := text != recap.text:
        recap.text = text
        save(recap)
    return changed


@contextmanager
def _following_the_passages(campaign: Campaign, ledger: Ledger) -> Iterator[None]:
    """Undo and redo change a recap's passages, and its text follows. The GM's edits stay."""
    yield
    changes = [change for change in ledger.changes if change.model == Passage._meta.label]
    was_archived = {change.id: change.before for change in changes if change.field == "archived"}
    earlier_text = {change.id: change.before for change in changes if change.field == "text"}
    for recap in Article.objects.filter(passages__in=[change.id for change in changes]).distinct():
        old, new = {}, {}
        for row in recap.passages.all():
            if was_standing := not was_archived.get(str(row.pk), row.archived):
                old[row.key] = earlier_text.get(str(row.pk), row.text)
            if was_standing and row.archived and not stands_in(recap.text, row.text):
                ledger.add(row, "archived", -1, "")  # Or the next update would add what the GM deleted.
            if not row.archived:
                new[row.key] = row.text
        _write(recap, revise(recap.text, old, new))


BOUNDS.append(_following_the_passages)
