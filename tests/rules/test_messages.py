import msgspec
import pytest

from rules.dice.yes_or_no import Answer
from rules.downtime.coins import Coins, money
from rules.downtime.time import DAY, moment, span
from rules.messages import Language, Message, in_a_row, in_words, msg, plural

HURT = msg("{name} takes {amount} damage", name="Thom", amount=4)


class Listed(Language):
    def __init__(self, patterns):
        self.patterns = patterns

    def pattern(self, key, several, count):
        return self.patterns.get(key, key)


def test_a_message_is_worded_when_it_is_read():
    stored = msgspec.to_builtins(msg("Undone: {title}", title=HURT))
    german = {"Undone: {title}": "Zurück: {title}", HURT.key: "{amount} Schaden für {name}"}
    read = msgspec.convert(stored, Message)
    assert str(read) == "Undone: Thom takes 4 damage"
    assert in_words(read, Listed(german)) == "Zurück: 4 Schaden für Thom"


@pytest.mark.parametrize(("count", "words"), [(0, "0 threads"), (1, "1 thread"), (2, "2 threads")])
def test_a_count_picks_the_plural(count, words):
    assert str(plural("{count} thread", "{count} threads", count)) == words


def test_what_people_write_stays_text():
    assert str(msg("{name} meets {other}", name="{other}", other="{0.__class__}")) == (
        "{other} meets {0.__class__}"
    )
    assert str(Message("{name.__class__} {absent}", {"name": "Thom"})) == "{name.__class__} {absent}"


def test_lists_and_rows_of_messages():
    assert str(msg("{names} join", names=("Thom", msg("a ghoul")))) == "Thom, a ghoul join"
    assert (str(in_a_row([HURT, None, "", "b", "c"])), in_a_row([])) == (f"{HURT}; b; c", "")


@pytest.mark.parametrize(
    ("message", "english", "german"),
    [
        (span(0), "0 s", "0 s"),
        (span(DAY + 61), "1 d 1 min", "1 T. 1 min"),
        (moment(DAY), "Day 2, 06:00", "Tag 2, 06:00"),
        (money(Coins(-1200, 0, 3)), "−1,200 gold, +3 copper", "−1,200 Gold, +3 copper"),
        (money(Coins()), "no coins", "no coins"),
        (Answer(4, ands=2).called, "Yes, and, and", "Ja, und, und"),
    ],
)
def test_an_argument_that_is_words_is_translated_too(message, english, german):
    known = {
        "{count} d": "{count} T.",
        "Day {number}": "Tag {number}",
        "{amount} gold": "{amount} Gold",
        "Yes": "Ja",
        "{answer}, and": "{answer}, und",
    }
    read = msgspec.convert(msgspec.to_builtins(message), Message)
    assert (str(read), in_words(read, Listed(known))) == (english, german)
