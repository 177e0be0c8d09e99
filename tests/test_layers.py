"""The ways in which a lower app's pages reach an upper app. Import-linter sees only the imports."""

import re
from pathlib import Path

from django.apps import apps

ROOT = Path(__file__).parent.parent
LAYERS = ["rules", "campaign", "characters", "combat"]
# The template of a lower app → the upper apps' tag libraries and templates that it uses.
TEMPLATES = {
    "campaign/campaign_home.html": ["characters/members.html"],
    "campaign/dashboard.html": [
        "characters/approvals.html",
        "characters/gm_characters.html",
        "characters/party.html",
        "characters/sheets/tallies.html",
        "combat/encounters.html",
        "combat/horror_marks.html",
        "combat/questions.html",
        "combat/unrewarded.html",
        "party",
        "table",
    ],
    "campaign/journal/at_the_table.html": [
        "characters/sheets/tallies.html",
        "combat/questions.html",
        "table",
    ],
    "campaign/journal/editor.html": ["combat/journal/dialogs.html"],
    "characters/sheets/settings.html": ["combat/habits.html"],
    "characters/sheets/sheet.html": ["combat/sheet/table.html", "table"],
    "rules/chances.html": ["odds"],
    "rules/chart.html": ["odds"],
}


def above(layer):
    return LAYERS[LAYERS.index(layer) + 1 :]


def named(path, root):
    return path.relative_to(root).as_posix()


def test_templates_reach_up_only_where_listed():
    found = {}
    for layer in LAYERS:
        libraries = {path.stem for app in above(layer) for path in (ROOT / app / "templatetags").glob("*.py")}
        for path in (ROOT / "templates" / layer).rglob("*.html"):
            text = path.read_text()
            loaded = {name for names in re.findall(r"{% load (.*?) %}", text) for name in names.split()}
            included = re.findall(r'{% (?:include|extends) "((\w+)/.*?)"', text)
            if reached := (loaded & libraries) | {name for name, app in included if app in above(layer)}:
                found[named(path, ROOT / "templates")] = sorted(reached)
    assert found == TEMPLATES


def test_no_module_follows_a_relation_up():
    found = {}
    for layer in ("campaign", "characters"):
        upward = {
            relation.get_accessor_name()
            for model in apps.get_app_config(layer).get_models()
            for relation in model._meta.related_objects
            if relation.related_model._meta.app_label in above(layer)
        }
        for path in (ROOT / layer).rglob("*.py"):
            used = set(
                re.findall(r"(?:campaign|seat|body|entry)\.(\w+)\b(?! import|\.\w+ import)", path.read_text())
            )
            if "project" not in path.parts and (reached := used & upward):
                found[named(path, ROOT)] = " ".join(sorted(reached))
    assert not found


def test_no_app_has_more_than_fifteen_loose_modules():
    assert max(len(list((ROOT / app).glob("[!_]*.py"))) for app in LAYERS) <= 15
