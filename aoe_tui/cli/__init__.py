"""The command line.

A command's module is imported only when the command is asked for, so that the others start quickly.
The text of `--help` comes from the catalogues, and not from the docstrings.
"""

import sys
from pkgutil import resolve_name
from typing import Any

import click

from aoe_tui.cli import campaigns
from aoe_tui.cli.shared import LANGUAGE, as_refusal, metavar, translator
from aoe_tui.cli.streams import prepare_streams, report_failure
from aoe_tui.core.matching import UnknownName

COMMANDS = {
    "backup": "campaigns:backup",
    "demo": "campaigns:demo",
    "export": "exchange:export",
    "games": "campaigns:games",
    "import": "exchange:import_files",
    "invite": "seats:invite",
    "list": "campaigns:list_campaigns",
    "log": "log:log",
    "new": "campaigns:new",
    "play": "campaigns:play",
    "repair": "campaigns:repair",
    "restore": "campaigns:restore",
    "run": "run:run",
    "serve": "seats:serve",
    "watch": "campaigns:watch",
}
"""Where each command is, as a module of this package and a name in it."""

_EXIT_REFUSED = 1
_EXIT_WRONG_CALL = 2
"""The status that Click gives to a usage error. An unknown name counts as one."""


class _Program(click.Group):
    """A group whose refusals and bugs end in a message and an exit status, never a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import a command. A mistyped name imports them all, for Click to suggest the nearest."""
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            self.add_command(_load_command(name))
        return super().get_command(ctx, cmd_name)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        prepare_streams()
        try:
            return super().main(*args, **kwargs)
        except OSError as error:  # Click itself ends quietly on a broken pipe.
            report_failure(error)
            sys.exit(_EXIT_REFUSED)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, OSError):
            raise
        except Exception as error:
            refusal = as_refusal(error)
            click.echo(translator(refusal.message), err=True)
            ctx.exit(_EXIT_WRONG_CALL if isinstance(refusal, UnknownName) else _EXIT_REFUSED)


def _load_command(name: str) -> click.Command:
    command: click.Command = resolve_name(f"{__name__}.{COMMANDS[name]}")
    command.options_metavar = metavar("options")
    if LANGUAGE == "ja":  # Click shortens help at spaces, which would leave nothing of it.
        command.short_help = command.help
    return command


@click.group(
    cls=_Program,
    invoke_without_command=True,
    help=translator.text("cli.main"),
    options_metavar=metavar("options"),
    subcommand_metavar=metavar("command"),
)
@click.version_option(package_name="aoe-tui")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Open the app if no command is given."""
    if ctx.invoked_subcommand is None:
        campaigns.run_app(None)
