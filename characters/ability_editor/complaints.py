"""The vocabulary's complaints in the reader's language. msgspec passes them on as English text."""

import re

from django.utils.translation import gettext_lazy as _

from campaign.log.messages import term

_WITH_A_WORD = {
    r"“(.*)” is not rolled, so it has no result": _("“%(word)s” is not rolled, so it has no result"),
    r"“(.*)” is not rolled, so it has no successes": _("“%(word)s” is not rolled, so it has no successes"),
    r"(.*) are only added to": _("%(word)s are only added to"),
    r"a state is one of: (.*)": _("a state is one of: %(word)s"),
    r"“(.*)” is no tag": _("“%(word)s” is no tag"),
}


def translated(complaint: str) -> str:
    cause, mark, choices = complaint.partition(". Choose from: ")
    if mark:
        return _("%(fault)s. Choose from: %(choices)s") % {"fault": translated(cause), "choices": choices}
    for pattern, text in _WITH_A_WORD.items():
        if match := re.fullmatch(pattern, complaint):
            return text % {"word": match[1]}
    return term(complaint)
