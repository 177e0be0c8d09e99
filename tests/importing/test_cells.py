"""Cells as a book words them, and as a workbook stores them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook

from tests.importing.given import contents_of, creatures_in, refusal_of, workbook

CAT = {"Name": "Reed Cat", "Init": 8, "PD": 10, "MD": 8, "SD": 9, "Armor": 5, "WT": 10, "KD": 9, "Death": 41}


def table(**cells):
    row = CAT | cells
    return [list(row), list(row.values())]


def as_text(rows):
    return "\n".join("\t".join(map(str, row)) for row in rows)


def edited(book, old, new, part="xl/worksheets/sheet1.xml"):
    file = BytesIO()
    with ZipFile(BytesIO(book)) as before, ZipFile(file, "w", ZIP_DEFLATED) as after:
        assert old.encode() in before.read(part)
        for name in before.namelist():
            content = before.read(name)
            after.writestr(name, content.replace(old.encode(), new.encode()) if name == part else content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("cells", "field", "value", "kept"),
    [
        ({"Movement": "12 (Climb 12)"}, "movement", 12, "Movement: 12 (Climb 12)"),
        ({"Movement": "Flying 16"}, "movement", 16, "Movement: Flying 16"),
        ({"Movement": "Special"}, "movement", None, "Movement: Special"),
        ({"Init": "5 (7; Surprise)"}, "initiative_step", 5, "Init: 5 (7; Surprise)"),
        ({"PD": "6 + SR"}, "physical_defense", 7, "PD: 6 + SR"),
        ({"PD": "SR+6", "strength_rating": 3}, "physical_defense", 9, "PD: SR+6"),
        ({"steps_per_rating": 0}, "steps_per_rating", 0, ""),
        ({"Death": "NA"}, "death", None, ""),
        ({"KD": "Immune", "STR": 7}, "knockdown_step", None, ""),
        ({"SD": "-"}, "social_defense", None, ""),
    ],
)
def test_a_cell_is_read_as_in_a_stat_block(cells, field, value, kept):
    (cat,) = creatures_in(as_text(table(**cells)))
    assert (cat[field], cat["notes"]) == (value, kept)


@pytest.mark.parametrize(
    "cells",
    [
        {"Actions": "1; Bite 9 (4)", "Powers": "Ambush (5), Snare (8): Sticky, as tar (2)"},
        {"Attack": "9", "Damage": "Bite (2): 4", "Powers": "Durability (1), Snare (2): 8"},
        {"Attack Name": "Bite", "Attack": "9", "Damage": "4", "Powers": "Snare 8", "Attacks": "None"},
    ],
)
def test_attacks_and_powers_in_each_editions_words(cells):
    (beast,) = contents_of(as_text(table(**cells))).beasts
    assert [(a.name, a.attack_step, a.damage_step) for a in beast.attacks] == [("Bite", 9, 4)]
    assert [(power.name, power.step) for power in beast.powers] == [("Snare", 8)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            workbook(Cats=table(Armor="=2+3")),
            "row 2, “Reed Cat”: Armor in cell F2 is a formula with no stored",
        ),
        (workbook(Cats=table(Armor="#N/A")), "Armor in cell F2 is the error #N/A."),
        (as_text(table(Death="#N/A")), "Death in cell I2 is the error #N/A."),
        (as_text(table(Name="#REF!")), "Name in cell A2 is the error #REF!."),
        (as_text(table(Armor="thick")), "Armor is “thick”. Write a number."),
        (as_text(table(Death="?")), "Death is “?”. Write a number."),
        (as_text(table(Movement="2031-06-08")), "Movement is “2031-06-08”. Write a number."),
    ],
    ids=range(7),
)
def test_a_cell_without_a_value_is_named(content, cause):
    assert cause in refusal_of(content)


@pytest.mark.parametrize(("kind", "stored", "armor"), [("n", "5", 5), ("str", "", 0)])
def test_a_formula_gives_its_stored_value(kind, stored, armor):
    formula = f'<c r="F2" t="{kind}"><f>X9</f><v>{stored}</v></c>'
    book = edited(workbook(Cats=table(Armor=77)), '<c r="F2" t="n"><v>77</v></c>', formula)
    assert creatures_in(book)[0]["physical_armor"] == armor


def test_a_hidden_sheet_is_left_out_and_named():
    book, file = load_workbook(BytesIO(workbook(Cats=table(), Drafts=table(Name="Old Cat")))), BytesIO()
    book["Drafts"].sheet_state = "hidden"
    book.save(file)
    contents = contents_of(file.getvalue())
    assert [beast.creature.name for beast in contents.beasts] == ["Reed Cat"]
    assert contents.warnings == ["Sheet “Drafts” is hidden, and is left out."]


@pytest.mark.parametrize(
    ("around", "filling", "limit"),
    [
        ("<row>{}</row>", "<c/>", "empty cells"),
        ("{}", "<row/>", "empty cells"),
        ("<row>{}</row>", "<c><v>1</v></c>", "filled cells"),
        ("{}", "<other/>", "formats"),
    ],
)
def test_a_small_workbook_that_unpacks_to_too_much_is_refused(around, filling, limit):
    book = edited(workbook(Cats=table()), "</sheetData>", f"{around.format(filling * 400_000)}</sheetData>")
    assert limit in refusal_of(book)
