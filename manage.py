#!/usr/bin/env python
import sys

from campaign.project.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
