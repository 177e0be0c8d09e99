"""What has been typed so far, as a tree. A control's name is its path: `definition.effects.0.what`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaign.errors import Refused

ROOT = "definition"
ADDED = "+"  # The part that asks for one more item or clause.
_MAX_CONTROLS = 3000
_MAX_PATH = 40


@dataclass
class Draft:
    text: str = ""
    parts: "dict[str, Draft]" = field(default_factory=dict)

    def __getitem__(self, key: str) -> "Draft":
        return self.parts.get(key) or Draft()

    @property
    def items(self) -> list["Draft"]:
        """In the order in which they were sent."""
        return [part for key, part in self.parts.items() if key.isdigit()]


def listing(items: list[Draft]) -> Draft:
    return Draft(parts={str(index): item for index, item in enumerate(items)})


def draft_in(data: Mapping[str, object]) -> Draft:
    """With the button that was pressed, if any, applied."""
    names = [name for name in data if name.startswith(f"{ROOT}.")]
    if len(names) > _MAX_CONTROLS or any(name.count(".") > _MAX_PATH for name in names):
        raise Refused(_("That is more than one ability can hold. Split it into two."))
    root = Draft()
    for name in names:
        _at(root, name).text = str(data[name])
    verb, _space, name = str(data.get("do", "")).partition(" ")
    if 0 < name.count(".") <= _MAX_PATH:
        _press(root, verb, name)
    return root


def _at(root: Draft, name: str) -> Draft:
    for key in name.split(".")[1:]:
        root = root.parts.setdefault(key, Draft())
    return root


def _press(root: Draft, verb: str, name: str) -> None:
    above, _dot, key = name.rpartition(".")
    parts = _at(root, above).parts
    if verb == "add":
        _at(root, f"{name}.{ADDED}").text = ADDED
    elif verb == "remove":
        parts.pop(key, None)
    elif verb == "raise":
        keys = [one for one in parts if one.isdigit()]
        if key in keys[1:]:
            before = keys[keys.index(key) - 1]
            parts[before], parts[key] = parts[key], parts[before]
