"""The `log` command, which prints what happened in a campaign."""

from pathlib import Path

import click

from aoe_tui.cli.shared import (
    LANGUAGE,
    home,
    member_option,
    metavar,
    name_argument,
    output_option,
    translator,
)
from aoe_tui.logs.formats import FORMATS, export_log
from aoe_tui.logs.sessions import ALL_SESSIONS, SessionChoice
from aoe_tui.session.table import Table


def _read_session(ctx: click.Context, param: click.Parameter, value: str | None) -> SessionChoice:
    """Read the value of `--session`, which is a number or `all`."""
    if value is None or value == ALL_SESSIONS:
        return value
    if not value.isdecimal():
        raise click.BadParameter(translator.text("value.number", typed=value))
    return int(value)


@click.command(help=translator.text("cli.log"))
@name_argument
@click.option(
    "--session",
    metavar=metavar("session"),
    callback=_read_session,
    help=translator.text("cli.session"),
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(list(FORMATS)),
    default="text",
    help=translator.text("cli.format"),
)
@output_option
@click.option("--players", is_flag=True, help=translator.text("cli.players"))
@member_option
@click.option("--story", is_flag=True, help=translator.text("cli.story"))
def log(
    name: str,
    session: SessionChoice,
    file_format: str,
    output: Path | None,
    players: bool,
    member: str | None,
    story: bool,
) -> None:
    """Write the GM's or the players' copy of the log to a file or to standard output."""
    campaign = home().read(name)
    table = Table(campaign)
    text = export_log(
        table,
        campaign.name,
        file_format,
        session,
        players=players,
        member=member,
        story=story,
        language=LANGUAGE,
    )
    if output:
        home().write_out(output, text.encode())
    else:
        click.echo(text, nl=False)
