import msgspec
from django.db import models

from campaign.log.messages import Titles
from campaign.models.base import Row, Versioned
from campaign.models.campaigns import Campaign, Seat
from campaign.search_words import SearchWords


class Entry(Row, Versioned):
    """One action and its outcome. Written once, never changed, and never replayed through the rules."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries")
    number = models.PositiveBigIntegerField()  # Never shown to players: its gaps are the GM's secrets.
    type = models.CharField(max_length=30)
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="+")
    action_id = models.UUIDField()
    fingerprint = models.CharField(max_length=64)
    created = models.DateTimeField(auto_now_add=True)

    # An answer to a waiting attack stands under the attack's first entry.
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="answers")
    # The first version of an action that has been amended. Only one version stands at a time.
    amends = models.ForeignKey("self", models.CASCADE, null=True, related_name="amendments")

    clock = models.PositiveBigIntegerField()
    # These name rows of the upper apps, which the log does not import.
    encounter = models.UUIDField(null=True)
    round = models.PositiveIntegerField(default=0)
    turn = models.UUIDField(null=True)
    actor = models.UUIDField(null=True)

    titles = models.JSONField()
    # The same in English, for searching.
    title = models.TextField()
    public_title = models.TextField(blank=True)
    # Cut short, since PostgreSQL limits the size of an index's rows.
    words = SearchWords(of=("title",), keep=250)
    public_words = SearchWords(of=("public_title",), keep=250)
    lines = models.JSONField(default=list)
    public = models.BooleanField(default=False)
    reveals = models.BooleanField(default=False)  # Once undone, it leaves the players' log.
    changes = models.JSONField(default=list)
    replay = models.JSONField(null=True)  # What an amendment needs: the attempt and its dice.

    is_repeat = False  # Not stored: `perform` found this entry, and made none.

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="entries_in_order"),
            models.UniqueConstraint(fields=["campaign", "action_id"], name="actions_once_only"),
        ]
        indexes = [
            models.Index(fields=["encounter", "number"]),
            models.Index(fields=["actor", "number"]),
            # A search reads this alone, and not the wide rows.
            models.Index(fields=["campaign", "number", "words", "public_words"]),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def called(self) -> Titles:
        return msgspec.convert(self.titles, Titles)


class Reversal(Row):
    """An entry being undone, or redone. The latest one says whether the entry stands."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="reversals")
    by = models.ForeignKey(Entry, models.CASCADE, related_name="reversed")
    number = models.PositiveBigIntegerField()  # That of `by`.
    order = models.PositiveIntegerField()  # Among those that `by` made.
    undone = models.BooleanField()
    changes = models.JSONField(default=list)  # What `by` wrote. Its last reversal holds it all.

    class Meta:
        ordering = ["number", "order"]

    def __str__(self) -> str:
        return f"{'Undo' if self.undone else 'Redo'} of {self.entry}"


class SeriesStep(Row):
    """Something that an entry raises by one, and to which. See campaign/log/series.py."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    series = models.CharField(max_length=100, db_index=True)
    step = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.series} to {self.step}"
