"""The `kaer` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line
from django.db import DatabaseError, connection

from campaign.project.transfer import parser as importing

DEFAULT_PORT = 8000


def main(argv: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if argv is None else argv)
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.project.settings"
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments.insert(0, "serve")
    try:
        with suppress(KeyboardInterrupt):
            if arguments[0] == "manage":
                manage(["kaer manage", *arguments[1:]])
            else:
                options = _parser().parse_args(arguments)
                options.run(options)
    except DatabaseError as error:
        sys.exit(f"kaer: the database can't be used: {' '.join(str(error).split())}")
    except (CommandError, ImproperlyConfigured, OSError) as error:
        sys.exit(f"kaer: {error}")


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.project.settings")
    execute_from_command_line(argv)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("kaer", description="A campaign manager for Earthdawn.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="prepare the data folder, migrate and serve (the default)")
    serve.add_argument(
        "--host", default=os.environ.get("KAER_HOST", "0.0.0.0"), help="default: every address"
    )
    serve.add_argument("--port", type=int, default=DEFAULT_PORT, help=f"default: {DEFAULT_PORT}")
    serve.add_argument("--workers", type=int, default=1, help="only 1 is supported")
    serve.add_argument("--no-browser", action="store_true", help="don't open a browser")
    serve.set_defaults(run=_serve)

    token = commands.add_parser("token", help="print a new API token")
    token.add_argument("username")
    token.set_defaults(run=_token)

    importing.add_parser(commands, _prepare)
    commands.add_parser("manage", help="run any Django command")
    return parser


def _prepare() -> None:
    django.setup()
    if connection.vendor == "postgresql":
        # The pool retries for half a minute and then hides the cause, so connect once without it.
        database = connection.Database  # type: ignore[attr-defined]
        with connection.wrap_database_errors:
            database.connect(**connection.get_connection_params()).close()
    call_command("migrate", verbosity=0, skip_checks=True)


def _serve(options: argparse.Namespace) -> None:
    from campaign.project import server

    if options.workers != 1:
        raise CommandError("only one worker is supported: live updates don't pass between workers.")
    os.environ["KAER_HOST"] = options.host
    # Listening comes first, so that a second Kaer never migrates under a running one.
    with server.listen(options.host, options.port) as listener:
        _prepare()
        server.serve(listener, options.host, open_browser=not options.no_browser)


def _token(options: argparse.Namespace) -> None:
    _prepare()
    from knox.models import AuthToken

    from campaign.models import User

    user = User.objects.filter(username=options.username, is_active=True).first()
    if not user:
        raise CommandError(f"there is no user named “{options.username}”.")
    print(AuthToken.objects.create(user)[1])
