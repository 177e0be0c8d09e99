"""Writing an article's rows. Call these with the campaign locked."""

from collections.abc import Iterator

from campaign.adventures.buttons import follow_edit
from campaign.journal import history, markup
from campaign.models import Article, Link, Seat
from campaign.search.words import fold

_AT_ONCE = 200


def save(article: Article, writer: Seat | None = None) -> None:
    """With its history, its words for the search, and its links."""
    if stored := Article.objects.filter(pk=article.pk).first():
        history.record(stored)  # It can be older than its history, or have been changed by an undo.
        follow_edit(stored, article)
    _index(article)
    article.save()
    history.record(article, writer)
    article.links.all().delete()
    Link.objects.bulk_create(_links(article))


def save_new(articles: list[Article]) -> None:
    """Their history begins with their first change."""
    for article in articles:
        _index(article)
    Article.objects.bulk_create(articles, _AT_ONCE)
    Link.objects.bulk_create((link for article in articles for link in _links(article)), _AT_ONCE)


def _index(article: Article) -> None:
    article.words = fold(f"{article.title} {article.text}")
    article.gm_words = fold(f"{article.gm_text} {article.tags}")


def _links(article: Article) -> Iterator[Link]:
    for text, gm_only in ((article.text, False), (article.gm_text, True)):
        for title in markup.links_in(text) if "[[" in text else ():
            yield Link(article=article, target=fold(title), gm_only=gm_only)
