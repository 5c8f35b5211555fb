"""The command line. Each command imports what it needs as it runs, so that the others start quickly."""

import io
import sys
from typing import Any

import click

from aoe_tui.cli import campaigns, exchange, log, run
from aoe_tui.cli.shared import told, translator
from aoe_tui.core.matching import UnknownName


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """A refusal or a bug is a message and an exit status, never a traceback."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            refusal = told(error)
            click.echo(translator(refusal.message), err=True)
            ctx.exit(2 if isinstance(refusal, UnknownName) else 1)


@click.group(cls=_Program, invoke_without_command=True, help=translator.text("cli.main"))
@click.version_option(package_name="aoe-tui")
@click.pass_context
def main(ctx: click.Context) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if ctx.invoked_subcommand is None:
        campaigns.run_app(None)


for command in (*campaigns.COMMANDS, run.run, log.log, exchange.import_files, exchange.export):
    main.add_command(command)
