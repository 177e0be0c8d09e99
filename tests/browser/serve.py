"""The real `kaer` command, with dice that show the faces listed in a file."""

import sys
from pathlib import Path

from django.apps import apps
from django.core.signals import request_started

import campaign.dice
from campaign.project.cli import main
from tests.dice import Script


def scripted(sides):
    path = Path(sys.argv[1])
    script = Script(*map(int, path.read_text().split()))
    face = script(sides)
    path.write_text(" ".join(map(str, script.faces)))
    return face


def forget_content_types(**signal):
    """Each test's flush gives them new ids, and the admin's history refers to them."""
    apps.get_model("contenttypes", "ContentType").objects.clear_cache()


if __name__ == "__main__":
    request_started.connect(forget_content_types)
    campaign.dice.thrower = scripted
    main(sys.argv[2:])
