"""The Character Editor's XML, by local names: its prefixes change from file to file."""

from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError

from django.utils.translation import gettext as _

from campaign.files.sources import Unreadable
from campaign.files.text import quoted, thousands, tidy, visible
from characters.importing.heroes import amount, whole

MAX_ELEMENTS = 50_000


class Node:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.tag = element.tag.rpartition("}")[2].upper()
        self.values = {name.rpartition("}")[2].lower(): value for name, value in element.attrib.items()}

    def __getitem__(self, name: str) -> str:
        return tidy(self.values.get(name, ""))

    def all(self, *tags: str) -> Iterator["Node"]:
        return (node for node in map(Node, self.element) if not tags or node.tag in tags)

    def one(self, tag: str) -> "Node":
        """An absent element reads as an empty one."""
        return next(self.all(tag), None) or Node(Element(tag))

    def folded(self, name: str) -> str:
        return self[name].casefold()

    def number(self, name: str, default: int = 0) -> int:
        return whole(self[name], self._place(name)) if self[name] else default

    def amount(self, name: str) -> Decimal:
        return amount(self[name], self._place(name))

    def _place(self, name: str) -> str:
        element = f"{self.tag} {quoted(label)}" if (label := self["name"]) else self.tag
        return _("The %(name)s of %(element)s") % {"name": name, "element": element}

    @property
    def text(self) -> str:
        return visible(self.element.text or "")

    @property
    def in_use(self) -> bool:
        return self.folded("used") != "no"

    @property
    def is_generated(self) -> bool:
        return self.folded("virtual") == "yes"

    @property
    def speciality(self) -> str:
        return self["limitation"] or ", ".join(tidy(node.text) for node in self.all("LIMITATION"))

    @property
    def in_words(self) -> str:
        nodes = map(Node, self.element.iter())
        said = (
            ", ".join([*(f"{k} {n[k]}" for k in n.values if n[k]), *filter(None, [n.text])]) for n in nodes
        )
        return "; ".join(filter(None, said))


def parse(text: str) -> Node:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    if text.count("<") > 2 * MAX_ELEMENTS or text.count("=") > 10 * MAX_ELEMENTS:
        raise Unreadable(
            _("The XML is over the limit of %(limit)s elements.") % {"limit": thousands(MAX_ELEMENTS)}
        )
    try:
        return Node(fromstring(text.lstrip(), forbid_dtd=True))
    except DefusedXmlException as error:
        raise Unreadable(_("The XML declares a DTD or entities, which no character file does.")) from error
    except ParseError as error:
        raise Unreadable(_("The XML is damaged or cut short: %(error)s.") % {"error": error}) from error
