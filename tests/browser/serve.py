"""The real `kaer` command, with dice that show the faces listed in a file."""

import sys
from pathlib import Path

import campaign.dice
from campaign.project.cli import main
from tests.dice import Script


def scripted(sides):
    path = Path(sys.argv[1])
    script = Script(*map(int, path.read_text().split()))
    face = script(sides)
    path.write_text(" ".join(map(str, script.faces)))
    return face


if __name__ == "__main__":
    campaign.dice.thrower = scripted
    main(sys.argv[2:])
