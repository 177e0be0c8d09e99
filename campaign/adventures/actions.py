"""Running an adventure from its pages."""

from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.actions.context import Act
from campaign.actions.registry import ACTIONS, Input, action
from campaign.adventures.buttons import order_in, press_key
from campaign.adventures.chapters import chapters_of
from campaign.adventures.random_tables import Roller
from campaign.api.fields import Id
from campaign.errors import Conflict, Refused
from campaign.journal.actions import ArticleInput, QuestInput, clear_the_display, find_article
from campaign.journal.hidden_links import without_hidden_titles
from campaign.log.messages import term
from campaign.log.reversals import only_once
from campaign.models import Article, Press, Showing
from rules.actors.attitudes import Attitude
from rules.limits import MAX_NOTE
from rules.messages import msg, word


def _of_kind(act: Act, article_id: UUID, kind: Article.Kind) -> Article:
    if (article := find_article(act, article_id)).kind != kind:
        raise Refused(
            _("“%(title)s” is no %(kind)s.") % {"title": article, "kind": term(kind.value)}, "article"
        )
    return article


class PressInput(ArticleInput):
    button = serializers.CharField(max_length=200, help_text="As in the text: “award: 500”.")
    words = serializers.CharField(max_length=200, allow_blank=True, default="", help_text="After its bar.")
    place = serializers.CharField(
        max_length=50, default="1", help_text="Tells it from buttons that read alike."
    )


@action("press", PressInput)
def press(act: Act, article: UUID, button: str, words: str, place: str) -> None:
    """The log has it as the action that the button stands for."""
    written, key = find_article(act, article), press_key(button, words, place)
    if not (order := order_in(button, words)):
        raise Refused(_("That is no test, roll, find or award."), "button")
    if order.is_once_only:
        if written.presses.unarchived().filter(button=key).exists():
            raise Conflict(_("That has been handed out already."), "button")
        act.ledger.create(Press(article=written, button=key))
    act.entry.type = str(order.action["type"])
    ACTIONS[act.entry.type].service(act, **order.values())


only_once(Press, "article", "button")


class PassageInput(ArticleInput):
    passage = serializers.CharField(max_length=MAX_NOTE)


@action("show_passage", PassageInput)
def show_passage(act: Act, article: UUID, passage: str) -> None:
    """It brings its own text, so that a stale page can't show another passage than the one on it."""
    written = find_article(act, article)
    if not (shown := without_hidden_titles(passage, lambda title: False).strip()):
        raise Refused(_("That passage has no words for the players."), "passage")
    clear_the_display(act)
    act.ledger.create(Showing(article=written, passage=shown))
    act.title(msg("A passage of “{title}” is on the display", title=written.title))
    act.stirs_table = True


@action("finish_chapter", QuestInput)
def finish_chapter(act: Act, article: UUID, done: bool) -> None:
    chapter = _of_kind(act, article, Article.Kind.CHAPTER)
    if not act.ledger.set(chapter, "done", done, chapter.title):
        raise Conflict(_("That is so already."), "done")
    if done:
        act.title(msg("The chapter “{title}” is done", title=chapter.title))
        for showing in chapter.showings.unarchived().exclude(passage=""):
            act.ledger.archive(showing)
            act.stirs_table = True
    else:
        act.title(msg("The chapter “{title}” is open again", title=chapter.title))


class MoveInput(ArticleInput):
    direction = serializers.ChoiceField(["up", "down"])


@action("move_chapter", MoveInput)
def move_chapter(act: Act, article: UUID, direction: str) -> None:
    chapter = _of_kind(act, article, Article.Kind.CHAPTER)
    chapters = list(chapters_of(chapter.parent)) if chapter.parent else [chapter]
    at = chapters.index(chapter)
    if not 0 <= (to := at + (1 if direction == "down" else -1)) < len(chapters):
        raise Conflict(_("It can't move further."), "direction")
    chapters.insert(to, chapters.pop(at))
    for position, one in enumerate(chapters, 1):
        if one.position != position:
            act.ledger.set(one, "position", position, one.title)
    act.title(msg("“{title}” is now chapter {number}", title=chapter.title, number=to + 1))


@action("run_adventure", ArticleInput)
def run_adventure(act: Act, article: UUID) -> None:
    adventure = _of_kind(act, article, Article.Kind.ADVENTURE)
    act.ledger.set(act.campaign, "adventure", adventure.pk, word("The present adventure"))
    act.title(msg("“{title}” is the present adventure", title=adventure.title))


class PersonsAttitudeInput(ArticleInput):
    attitude = serializers.ChoiceField([one.name.lower() for one in Attitude])


@action("set_persons_attitude", PersonsAttitudeInput)
def set_persons_attitude(act: Act, article: UUID, attitude: str) -> None:
    """A person with a sheet has that character's: see `set_attitude`."""
    person, chosen = _of_kind(act, article, Article.Kind.PERSON), Attitude[attitude.upper()]
    act.ledger.set(person, "attitude", chosen.value, person.title)
    act.title(msg("{name}'s attitude is now {attitude}", name=person.title, attitude=chosen.called))


class TableInput(Input):
    table = Id(help_text="A journal entry that is a random table.")


@action("roll_table", TableInput)
def roll_table(act: Act, table: UUID) -> None:
    roller = Roller(act, table)
    roller.roll()
    act.title(msg("A roll on “{table}”", table=roller.table.title))
