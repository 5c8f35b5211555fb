"""`log`: printing what happened."""

from pathlib import Path

import click

from aoe_tui.cli.shared import LANGUAGE, home, translator
from aoe_tui.logs.formats import ALL, FORMATS, export_log
from aoe_tui.session.table import Table


def _session(ctx: click.Context, param: click.Parameter, value: str | None) -> int | str | None:
    if value is None or value == ALL:
        return value
    if not value.isdecimal():
        raise click.BadParameter(translator.text("value.number", typed=value))
    return int(value)


@click.command(help=translator.text("cli.log"))
@click.argument("name")
@click.option("--session", metavar="N|all", callback=_session, help=translator.text("cli.session"))
@click.option(
    "--format",
    "form",
    type=click.Choice(list(FORMATS)),
    default="text",
    help=translator.text("cli.format"),
)
@click.option(
    "-o",
    "output",
    type=click.Path(dir_okay=False, path_type=Path),
    help=translator.text("cli.output"),
)
@click.option("--players", is_flag=True, help=translator.text("cli.players"))
def log(
    name: str, session: int | str | None, form: str, output: Path | None, players: bool
) -> None:
    campaign = home().read(name)
    text = export_log(
        Table(campaign), campaign.name, form, session, players=players, language=LANGUAGE
    )
    if output:
        home().write_out(output, text.encode())
    else:
        click.echo(text, nl=False)
