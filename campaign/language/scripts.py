"""The words that the scripts show. `static/js/words.js` reads them from the page."""

import json
import re
from functools import cache

from django.conf import settings
from django.utils.translation import gettext

_MARKED = re.compile(r'\bword\(\s*("(?:[^"\\]|\\.)*")')


@cache
def marked_in_scripts() -> list[str]:
    scripts = (settings.STATICFILES_DIRS[0] / "js").glob("*.js")
    found = {text for path in scripts for text in _MARKED.findall(path.read_text(encoding="utf-8"))}
    return sorted(map(json.loads, found))


def words_for_scripts() -> dict[str, str]:
    return {text: said for text in marked_in_scripts() if (said := gettext(text)) != text}
