from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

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
        with NamedTemporaryFile("w", dir=Path.cwd(), prefix="zz", suffix=".py", encoding="utf-8") as marked:
            marked.writelines(f"word({text!r})\n" for text in (*marked_in_scripts(), *shipped_texts()))
            marked.flush()
            super().handle(*args, **options)
