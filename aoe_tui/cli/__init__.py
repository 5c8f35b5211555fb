"""The command line.

Each command imports what it needs as it runs, so that the others start quickly. The text of
`--help` comes from the catalogues, and not from the docstrings.
"""

import sys
from typing import Any

import click

from aoe_tui.cli import campaigns, exchange, log, run
from aoe_tui.cli.shared import LANGUAGE, as_refusal, metavar, translator
from aoe_tui.cli.streams import prepare_streams, report_failure
from aoe_tui.core.matching import UnknownName

_EXIT_REFUSED = 1
_EXIT_WRONG_CALL = 2
"""The status that Click gives to a usage error. An unknown name counts as one."""


class _Program(click.Group):
    """A group whose refusals and bugs end in a message and an exit status, never a traceback."""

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


for command in (*campaigns.COMMANDS, run.run, log.log, exchange.import_files, exchange.export):
    command.options_metavar = metavar("options")
    if LANGUAGE == "ja":  # Click shortens help at spaces, which would leave nothing of it.
        command.short_help = command.help
    main.add_command(command)
