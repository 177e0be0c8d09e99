from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.management.commands import makemessages

from campaign.language.scripts import marked_in_scripts
from characters.catalogue.texts import shipped_texts


class Command(makemessages.Command):
    """Also finds what `rules/messages.py` marks, the scripts' words, and the catalogue's sentences."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *(f"--keyword={mark}" for mark in ("msg", "plural:1,2", "word", "pgettext_lazy:1c,2")),
    ]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options |= {"no_location": True, "no_obsolete": True, "no_wrap": True}
        options["ignore_patterns"] += ["tests", "migrations", "docs"]
        marked, texts = Path(f"zz{uuid4().hex}.py"), (*marked_in_scripts(), *shipped_texts())
        marked.write_text("".join(map(_marked, texts)), "utf-8")
        try:
            super().handle(*args, **options)
        finally:
            marked.unlink()


def _marked(text: str) -> str:
    """Unless it is told, xgettext takes “25% concealed” for a format."""
    return "# xgettext:no-python-format\n" * ("%" in text) + f"word({text!r})\n"
