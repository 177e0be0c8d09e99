from rules.abilities.build import Learned
from rules.abilities.schema import Definition
from rules.abilities.terms import Kind
from rules.progression.knacks import talent_of


def test_a_knack_belongs_to_the_highest_talent_that_it_names():
    ranks = [
        Learned("fire", "Thread Weaving (Elementalism)", Kind.TALENT, Definition(), 2),
        Learned("books", "Thread Weaving (Wizardry)", Kind.TALENT, Definition(), 4),
        Learned("skill", "Climbing", Kind.SKILL, Definition(), 6),
    ]
    names = ("Thread Weaving", "Thread Weaving (Elementalism)", "Climbing")
    assert [talent_of(Definition(talent=name), ranks) for name in names] == [ranks[1], ranks[0], None]
