"""What is written down between fights. `campaign/journal/visibility.py` decides who reads it."""

import re

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creation_times import CreationTime
from campaign.models.base import Logged, Row
from campaign.models.campaigns import Campaign, Seat
from rules.actors.attitudes import Attitude
from rules.limits import MAX_NOTE
from rules.messages import word

MAX_TITLE = 100
MAX_TAGS = 500


class Article(Logged):
    """A journal entry. The word "entry" belongs to the log."""

    class Kind(models.TextChoices):
        NOTE = word("note"), _("Note")
        PERSON = word("person"), _("Person")
        PLACE = word("place"), _("Place")
        QUEST = word("quest"), _("Quest")
        HANDOUT = word("handout"), _("Handout")
        RECAP = word("recap"), _("Recap")
        ADVENTURE = word("adventure"), _("Adventure")
        CHAPTER = word("chapter"), _("Chapter")
        TABLE = word("table"), _("Random table")

    class Audience(models.TextChoices):
        GM = "gm", _("The GM")
        CHOSEN = "chosen", _("Chosen players")
        ALL = "all", _("Everyone")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="articles")
    author = models.ForeignKey(Seat, models.RESTRICT, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.NOTE)
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True, max_length=MAX_NOTE)
    gm_text = models.TextField(blank=True, max_length=MAX_NOTE)
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.GM)
    readers = models.ManyToManyField(Seat, related_name="+", blank=True)
    readers_edit = models.BooleanField(default=False)  # Only the GM opens an entry so.
    done = models.BooleanField(default=False)  # Of a quest or a chapter.
    # Only the GM learns of these five: a tag or a parent can tell what a text holds back.
    tags = models.CharField(max_length=MAX_TAGS, blank=True)  # Apart by commas.
    parent = models.ForeignKey("self", models.SET_NULL, null=True, related_name="children")
    position = models.PositiveIntegerField(default=0)  # Among its parent's children.
    figures = models.UUIDField(null=True)  # A person's sheet or stat block, in the upper apps.
    attitude = models.SmallIntegerField(null=True, choices={one.value: one.name for one in Attitude})
    # Folded for searching, since SQLite ignores the case of ASCII letters only.
    words = models.TextField(blank=True, editable=False)
    gm_words = models.TextField(blank=True, editable=False)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.campaign_id, self.pk])


def tags_in(typed: str) -> list[str]:
    """“Horror, salt road” and “#horror #road” are two each."""
    tags = (" ".join(tag.split()) for tag in re.split(r"[,;#]", typed))
    return list(dict.fromkeys(tag.casefold() for tag in tags if tag))


class ArticleVersion(Row):
    """What an article said after one save. Only the GM reads these."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    writer = models.CharField(max_length=100, blank=True)
    title = models.CharField(max_length=MAX_TITLE)
    text = models.TextField(blank=True)
    gm_text = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return gettext("Version %(number)d") % {"number": self.number}


class Link(Row):
    """A [[link]], by title: its target may be written later."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="links")
    target = models.TextField(db_index=True)
    gm_only = models.BooleanField()

    def __str__(self) -> str:
        return self.target


class Picture(Row):
    """In an article, or the portrait of a hero or creature."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    article = models.ForeignKey(Article, models.CASCADE, null=True, related_name="pictures")
    sitter = models.UUIDField(null=True, unique=True)  # Names a row of the upper apps.
    name = models.CharField(max_length=250)
    file = models.FileField()
    gm_only = models.BooleanField(default=False)
    created = CreationTime(default=timezone.now)

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.pk])


class Showing(Logged):
    """An article pushed to one seat's phone or, with no seat, to the table display."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="showings")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    seen = models.BooleanField(default=False)
    passage = models.TextField(blank=True)  # Shown in place of the article, which can then be secret.

    class Meta:
        ordering = ["created"]

    def __str__(self) -> str:
        return f"Showing of {self.article}"
