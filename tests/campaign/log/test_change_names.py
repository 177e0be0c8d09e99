import msgspec
import pytest
from django.utils import translation

from campaign.log.change_names import value_of
from campaign.log.changes import Change, read_changes
from campaign.log.messages import worded
from rules.messages import msg


@pytest.mark.parametrize(
    ("about", "said"),
    [(msg("Night {number}", number=2), "Spielabend 2"), ("Night 2", "Night 2"), ("Game time", "Spielzeit")],
)
def test_only_kaers_own_words_in_a_change_are_translated(about, said):
    (change,) = read_changes(msgspec.to_builtins([Change("model", "id", "field", about)]))
    with translation.override("de"):
        assert worded(value_of(change)) == f"{said}: field"
