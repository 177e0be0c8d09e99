import pytest

from rules.dice.modifiers import Modifier


@pytest.mark.parametrize(
    ("source", "called"),
    [("Soaked", "Soaked −2"), ("−2", "−2"), ("attack -2", "attack -2"), ("−12", "−12 −2")],
)
def test_a_modifier_gives_its_amount_once(source, called):
    assert str(Modifier(source, -2).called) == called
