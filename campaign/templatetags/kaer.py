import json
from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign.calendars import game_time
from campaign.language.names import named
from campaign.language.scripts import words_for_scripts
from campaign.log.lines import Fate
from campaign.log.messages import term, worded
from campaign.models.campaigns import seat_called
from rules.dice.modifiers import signed
from rules.downtime.time import span

_FATE_ICONS = {
    Fate.WOUND: "droplet",
    Fate.FALL: "arrow-down-to-line",
    Fate.UNCONSCIOUS: "moon",
    Fate.DEATH: "skull",
}

register = template.Library()
register.filter("signed", signed)
register.filter("worded", worded)
register.filter("term", term)
register.filter("named", named)
register.simple_tag(words_for_scripts)
register.filter("game_time", game_time)


@register.filter
def game_span(seconds: int) -> str:
    return worded(span(seconds))


@register.filter
def seat_name(name: str) -> str:
    return worded(seat_called(name))


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    sprite = static("vendor/lucide/icons.svg")
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name)


@register.filter
def fate_icon(fate: Fate) -> str:
    return _FATE_ICONS[fate]


@register.simple_tag
def action(what: str | dict[str, object], **values: object) -> SafeString:
    """Attributes that post an action, given by its type or whole, to the page's own URL."""
    known = {"type": what} if isinstance(what, str) else what
    return format_html('hx-post="" hx-vals="{}"', json.dumps({**known, **values}, default=str))


@register.simple_tag
def view(**values: object) -> SafeString:
    """Attributes that ask for the page again with another choice made."""
    return format_html('hx-get="" hx-vals="{}"', json.dumps(values, default=str))


@register.simple_tag
def languages() -> list[tuple[str, str]]:
    """Each by its own name, which Django's tag would translate."""
    return list(settings.LANGUAGES)
