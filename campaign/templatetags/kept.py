from dataclasses import dataclass

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from campaign.cache.values import cached_value

register = template.Library()


@dataclass(eq=False)
class _Kept(template.Node):
    body: NodeList
    depends_on: list[FilterExpression]

    def render(self, context: template.Context) -> str:
        key = self, *(_frozen(value.resolve(context)) for value in self.depends_on)
        return cached_value(context["campaign"], key, lambda: self.body.render(context))


def _frozen(value: object) -> object:
    return (
        tuple(value.items())
        if isinstance(value, dict)
        else tuple(value)
        if isinstance(value, list)
        else value
    )


@register.tag
def kept(parser: Parser, token: Token) -> template.Node:
    """`{% kept a b %}…{% endkept %}` renders once for each a and b. It must show nothing but what they hold.

    Unlike Django's `cache` tag, it compares the values themselves, and not their text.
    """
    body = parser.parse(("endkept",))
    parser.delete_first_token()
    return _Kept(body, [parser.compile_filter(name) for name in token.split_contents()[1:]])
