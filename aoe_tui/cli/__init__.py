"""The command line. Each command imports what it needs as it runs, so that the others start quickly."""

import io
import sys
from typing import Any

import click

from aoe_tui.cli import campaigns, exchange, log, run
from aoe_tui.cli.shared import words
from aoe_tui.core.phrase import Refusal


class _Program(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """A refusal is a message and an exit status, never a traceback."""
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.echo(words(refusal.phrase), err=True)
            ctx.exit(2 if refusal.phrase.key == "name.unknown" else 1)


@click.group(cls=_Program, invoke_without_command=True, help=words.say("cli.main"))
@click.version_option(package_name="aoe-tui")
@click.pass_context
def main(ctx: click.Context) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if ctx.invoked_subcommand is None:
        campaigns.sit_down(None)


for command in (campaigns.demo, campaigns.new, campaigns.play, campaigns.list_campaigns, run.run, log.log):
    main.add_command(command)
main.add_command(exchange.import_files)
main.add_command(exchange.export)
