"""The journal as one viewer may read it, with the secrets removed.

Pages, search, backlinks, pictures, handouts and the GM's preview all get it from here alone.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.adventures.buttons import Buttons, label_only
from campaign.journal import markup
from campaign.journal.directory import Directory
from campaign.journal.hidden_links import with_buttons_as_text, with_hidden_titles, without_hidden_titles
from campaign.journal.portraits import sitters_for
from campaign.journal.subjects import ENTRY, Subject
from campaign.models import Article, Link, Picture, Seat, Showing, TableResult
from campaign.models.journal import tags_in
from campaign.search.words import fold
from rules.dice.random_tables import read_table, total_of
from rules.errors import RuleError

_OPENING = 600  # Characters that are read for an excerpt.
_AT_A_TIME = 50


@dataclass(frozen=True)
class ShownPicture:
    name: str
    address: str
    gm_only: bool


@dataclass(frozen=True)
class Heading:
    id: UUID
    title: str
    kind: str
    done: bool
    address: str
    excerpt: str
    audience: str  # For the GM alone: a player isn't told who else was let in.
    tags: list[str]  # Likewise.
    cover: str = ""


@dataclass(frozen=True)
class Part:
    html: SafeString
    pictures: list[ShownPicture]  # Those that the text doesn't place itself.


@dataclass(frozen=True)
class TableRow:
    chance: float
    html: SafeString


@dataclass(frozen=True)
class ShownArticle:
    heading: Heading
    open: Part
    secret: Part | None
    may_edit: bool
    may_manage: bool
    rows: list[TableRow]  # Of a random table, in place of its text.

    @property
    def is_played_from(self) -> bool:
        parts = (part.html for part in (self.open, self.secret) if part)
        return self.heading.kind in (Article.Kind.CHAPTER, Article.Kind.TABLE) or any(
            "<button" in html for html in parts
        )


class Reader:
    def __init__(self, viewer: Seat, *, previewing: bool = False) -> None:
        self.viewer = viewer
        self.previewing = previewing
        self.query = f"?as={viewer.pk}" if previewing else ""  # Keeps a preview going from link to link.

    @property
    def articles(self) -> QuerySet[Article]:
        articles = Article.objects.unarchived().filter(campaign=self.viewer.campaign_id)
        if self.viewer.is_gm:
            return articles
        named = Article.readers.through.objects.filter(seat=self.viewer.pk).values("article")
        chosen = Q(audience=Article.Audience.CHOSEN, pk__in=named)
        return articles.filter(Q(audience=Article.Audience.ALL) | Q(author=self.viewer.pk) | chosen)

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.viewer, self.articles)

    def address_of(self, subject: Subject) -> str:
        if subject.kind == ENTRY:
            return subject.address + self.query
        return subject.address if self.viewer.is_gm else subject.public_address

    def find(self, article_id: UUID) -> Article:
        return get_object_or_404(self.articles, pk=article_id)

    def may_manage(self, article: Article) -> bool:
        """Choose its readers, or remove it."""
        return not self.previewing and (self.viewer.is_gm or article.author_id == self.viewer.pk)

    def may_edit(self, article: Article) -> bool:
        writes = not self.previewing and not self.viewer.is_display
        return self.may_manage(article) or (writes and article.readers_edit)

    def text_of(self, article: Article) -> str:
        """Nothing else here reads the stored text."""
        if self.viewer.is_gm:
            return article.text
        return without_hidden_titles(article.text, partial(self._is_known, article))

    def text_to_store(self, article: Article, edited: str) -> str:
        """From an edit of `text_of`."""
        if self.viewer.is_gm:
            return edited
        is_known = partial(self._is_known, article)
        return with_hidden_titles(with_buttons_as_text(edited, is_known), article.text, is_known)

    @property
    def pictures(self) -> QuerySet[Picture]:
        pictures = Picture.objects.filter(article__in=self.articles)
        return pictures if self.viewer.is_gm else pictures.filter(gm_only=False)

    def picture(self, picture_id: UUID) -> Picture:
        picture = get_object_or_404(Picture, campaign=self.viewer.campaign_id, pk=picture_id)
        if picture.sitter:
            known = self.viewer.is_gm or picture.sitter in sitters_for(self.viewer)
        else:
            known = self.pictures.filter(pk=picture_id).exists()
        if not known:
            raise Http404
        return picture

    def headings(self, articles: Iterable[Article]) -> list[Heading]:
        articles = list(articles)
        covers = {row.article_id: row for row in self.pictures.filter(article__in=articles).reverse()}
        return [self._heading(article, covers.get(article.pk)) for article in articles]

    def read(self, article: Article) -> ShownArticle:
        pictures = [
            ShownPicture(row.name, row.get_absolute_url() + self.query, row.gm_only)
            for row in self.pictures.filter(article=article)
        ]
        open_pictures = [picture for picture in pictures if not picture.gm_only]
        has_secrets = self.viewer.is_gm and (article.gm_text or len(open_pictures) < len(pictures))
        buttons = Buttons(self.viewer.campaign, article) if self.viewer.is_gm else None
        rows = self._rows(article) if article.kind == Article.Kind.TABLE else []
        return ShownArticle(
            heading=self._heading(article),
            open=self._part(
                article, "" if rows else self.text_of(article), open_pictures, buttons, gm_only=False
            ),
            secret=self._part(article, article.gm_text, pictures, buttons, gm_only=True)
            if has_secrets
            else None,
            may_edit=self.may_edit(article),
            may_manage=self.may_manage(article),
            rows=rows,
        )

    def result(self, rolled: TableResult) -> SafeString:
        buttons = Buttons(self.viewer.campaign, rolled.table, str(rolled.pk)) if "[[" in rolled.text else None
        return self._part(rolled.table, rolled.text, [], buttons, gm_only=True).html

    def backlinks(self, article: Article) -> list[Heading]:
        names = {fold(article.title), f"{ENTRY}:{fold(article.title)}", str(article.pk)}
        links = Link.objects.filter(target__in=names)
        links = links if self.viewer.is_gm else links.filter(gm_only=False)
        linking = self.articles.filter(pk__in=links.values("article")).exclude(pk=article.pk)
        return self.headings(
            other
            for other in linking
            if self.viewer.is_gm or names & set(map(fold, markup.may_link_to(self.text_of(other))))
        )

    def matching(self, words: Collection[str]) -> Iterator[tuple[Heading, str]]:
        """Articles that have all these folded words, each with the text that the viewer may read."""
        found = self.articles
        for word in words:
            in_secrets = Q(gm_words__contains=word) if self.viewer.is_gm else Q()
            found = found.filter(Q(words__contains=word) | in_secrets)
        # Ids first, since a search reads only as many articles as it shows.
        ids = list(found.reverse().values_list("pk", flat=True))
        for start in range(0, len(ids), _AT_A_TIME):
            some = Article.objects.filter(pk__in=ids[start : start + _AT_A_TIME])
            for article in some.defer("words", "gm_words").reverse():
                text = self.text_of(article)
                # The stored words include the titles that links hide.
                if text == article.text or all(word in fold(f"{article} {text}") for word in words):
                    yield self._heading(article), f"{text}\n\n{article.gm_text * self.viewer.is_gm}"

    def pushed(self) -> Showing | None:
        """The latest handout that this viewer has yet to put away."""
        mine = Q(seat=None) if self.viewer.is_display else Q(seat=self.viewer.pk)
        is_open = Q(article__in=self.articles) | ~Q(passage="")
        showings = Showing.objects.unarchived("", "article").filter(
            mine, is_open, article__campaign=self.viewer.campaign_id, seen=False
        )
        return showings.select_related("article").last()

    def _heading(self, article: Article, cover: Picture | None = None) -> Heading:
        return Heading(
            id=article.pk,
            title=article.title,
            kind=article.kind,
            done=article.done
            and article.kind in (Article.Kind.QUEST, *[Article.Kind.CHAPTER] * self.viewer.is_gm),
            address=article.get_absolute_url() + self.query,
            excerpt=markup.plain(self.text_of(article)[:_OPENING]),
            audience=article.audience if self.viewer.is_gm else "",
            tags=tags_in(article.tags) if self.viewer.is_gm else [],
            cover=cover.get_absolute_url() + self.query if cover else "",
        )

    def _rows(self, article: Article) -> list[TableRow]:
        try:
            results = read_table(self.text_of(article))
        except RuleError:
            return []  # It is then shown as any text. A roll says what is wrong.
        around = markup.Surroundings(
            partial(self._target_of, article), {}, partial(label_only, self.viewer.campaign)
        )
        total = total_of(results)
        return [TableRow(one.weight / total, markup.render(one.text, around)) for one in results]

    def _part(
        self,
        article: Article,
        text: str,
        pictures: list[ShownPicture],
        buttons: Buttons | None,
        *,
        gm_only: bool,
    ) -> Part:
        around = markup.Surroundings(partial(self._target_of, article), {p.name: p.address for p in pictures})
        if buttons:
            around = replace(around, button_for=buttons.next, button_for_passage=buttons.for_passage)
        placed = markup.pictures_in(text)
        loose = [p for p in pictures if p.gm_only == gm_only and p.name not in placed]
        return Part(markup.render(text, around), loose)

    @cached_property
    def _hidden_titles(self) -> set[str]:
        others = Article.objects.filter(campaign=self.viewer.campaign_id).exclude(pk__in=self.articles)
        return set(map(fold, others.unarchived().values_list("title", flat=True)))

    def _is_known(self, article: Article, title: str) -> bool:
        """A player's own “Cult leader” must not catch a link that means the GM's."""
        if not (entry := self.directory.find(title, [ENTRY])):
            return False
        if article.author_id == self.viewer.pk or title == str(entry.id):
            return True
        author, is_a_gm = self.directory.author_of(entry)
        return (is_a_gm or author == article.author_id) and fold(entry.name) not in self._hidden_titles

    @cached_property
    def _journal(self) -> str:
        return reverse("journal", args=[self.viewer.campaign_id])

    def _target_of(self, article: Article, title: str) -> markup.Target | None:
        """To a player, a link to a secret looks like a link to nothing: plain text."""
        is_a_players = self.viewer.is_gm and not article.author.is_gm
        own = self.directory.find(title, [ENTRY]) if is_a_players else None
        if subject := own or self.directory.find(title):
            card = f"{self._journal}cards/{subject.id}/{self.query}"
            rolls = self.viewer.is_gm and self.directory.kind_of(subject) == Article.Kind.TABLE
            button = markup.Button(_("Roll"), {"type": "roll_table", "table": subject.id}) if rolls else None
            return markup.Target(self.address_of(subject), subject.name, card, button)
        if self.viewer.is_gm:
            return markup.Target(f"{self._journal}new/?{urlencode({'title': title})}")
        return None
