from typing import Any

import polib
from django.conf import settings
from django.core.management import BaseCommand


class Command(BaseCommand):
    help = "Compiles Kaer's catalogues. Unlike Django's command, it needs no gettext tools."

    def handle(self, *args: Any, **options: Any) -> None:
        for path in settings.LOCALE_PATHS[0].glob("*/*/django.po"):
            polib.pofile(path).save_as_mofile(str(path.with_suffix(".mo")))
            self.stdout.write(f"Compiled {path}")
