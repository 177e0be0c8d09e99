import pytest

from rules.dice.random_tables import read_table, result_for
from rules.errors import RuleError


def weights(text):
    return {result.text: result.weight for result in read_table(text)}


@pytest.mark.parametrize(
    "text",
    [
        "3: Rain\nWolves\n2: Mud",
        "\n- 3: Rain\r\n- 1: Wolves\r\n\r\n- 2: Mud\r\n",
        "3\tRain\n1\tWolves\n2\tMud",
        "Weight;Result\n3;Rain\n1;Wolves\n2;Mud",
        "WEIGHT,Result\n3,Rain\n1,Wolves\n2,Mud",
        "Result,Weight\nRain,3\nWolves, 1\nMud,2",
        "Result\tWeight\nRain\t3\nWolves\t1\nMud\t2",
        '```tsv\n"Weight"\t"Result"\n"3"\t"Rain"\n1.0\tWolves\n2.00\tMud\n```',
        "1-3 Rain\n4 Wolves\n5-6 Mud",
        "On the road\nD6 Result\n1–3\tRain\n4\tWolves\n5–6\tMud",
        "On the road\n01-03: Rain\n04: Wolves\n05-06: Mud",
        "# On the road\n| d6 | Result |\n|---|---|\n| 1 - 3 | Rain |\n| 4 | Wolves |\n| 5-6 | Mud |",
    ],
)
def test_a_table_reads_alike_however_it_is_typed(text):
    assert weights(text) == {"Rain": 3, "Wolves": 1, "Mud": 2}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. A\n2. B\n3. C", {"A": 1, "B": 1, "C": 1}),
        ("1\tA\n2\tB\n3\tC\n4\tD", {"A": 1, "B": 1, "C": 1, "D": 1}),
        ("1: A\n2: B\n3: C", {"A": 1, "B": 2, "C": 3}),
        ("01-60 A\n61-00 B", {"A": 60, "B": 40}),
        ("3 wolves\n2-5 rats\n1,000 bees", {"3 wolves": 1, "2-5 rats": 1, "1,000 bees": 1}),
        ("Rain\n1d6 wolves\n3 bandits\nMud", dict.fromkeys(("Rain", "1d6 wolves", "3 bandits", "Mud"), 1)),
        ("1d6 wolves\n3: Rain", {"1d6 wolves": 1, "Rain": 3}),
        ("D6 wolves\nRain", {"D6 wolves": 1, "Rain": 1}),
        ("2: [[Lair|a cave]]\n[[Inn|a light]]", {"[[Lair|a cave]]": 2, "[[Inn|a light]]": 1}),
    ],
)
def test_numbers_are_faces_weights_or_part_of_the_result(text, expected):
    assert weights(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n---\n", "one result on each line"),
        ("2: A\n3: B\n4: C\n5: D", "start at 2"),
        ("1-2: A\n4-6: B", "without a gap"),
        ("1-3 Rain\n4 Wolves\n5-6 Mud\nRoll twice at night", "has no number"),
        ("Weight\tResult\nn/a\tRain\n2\tMud", "no whole number"),
        ("0: A\n5: B", "weight 0"),
        ("A\n" * 1001, "at most 1,000"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(RuleError, match=cause):
        read_table(text)


def test_each_result_has_as_many_faces_as_its_weight():
    results = read_table("3: A\nB\n2: C")
    assert "".join(result_for(results, face).text for face in range(1, 7)) == "AAABCC"
