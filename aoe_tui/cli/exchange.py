"""`import` and `export`: characters to and from other tools."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from aoe_tui.cli.shared import LANGUAGE, home, print_notices, translator
from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table

FORMATS = ("csv", "xlsx", "ccfolia", "udonarium", "lines")
_BINARY = ("xlsx", "udonarium")


@click.command("import", help=translator.text("exchange.cli.import"))
@click.argument("name")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--encoding", metavar="E", default="utf-8", help=translator.text("exchange.cli.encoding")
)
@click.option("--palette", metavar="WHO", help=translator.text("exchange.cli.palette"))
@click.option("--preview", is_flag=True, help=translator.text("exchange.cli.preview"))
def import_files(
    name: str, files: tuple[str, ...], encoding: str, palette: str | None, preview: bool
) -> None:
    from data.exchange.importing import from_files

    if palette is not None and len(files) > 1:
        raise click.UsageError(translator.text("exchange.cli.one-palette"))
    with ExitStack() as held:
        if preview:
            table = Table(home().read(name))
        else:
            campaign = held.enter_context(home().open(name))
            print_notices(campaign)
            table = Table(campaign)
        game_translator = Translator(table.game, LANGUAGE)
        try:
            plan = from_files(table, files, encoding, palette)
            commands, report = plan.commands(), plan.report()
            if not preview:
                table.do_all(commands)
        except Refusal as refusal:
            click.echo(game_translator(refusal.message), err=True)
            sys.exit(1)
    click.echo("\n".join(map(game_translator, report)))
    click.echo(
        game_translator.text("exchange.previewed")
        if preview
        else game_translator.text("exchange.imported")
    )


@click.command("export", help=translator.text("exchange.cli.export"))
@click.argument("name")
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS),
    required=True,
    help=translator.text("exchange.cli.format"),
)
@click.option(
    "--who", "names", metavar="WHO", multiple=True, help=translator.text("exchange.cli.who")
)
@click.option(
    "-o",
    "output",
    type=click.Path(dir_okay=False, path_type=Path),
    help=translator.text("cli.output"),
)
def export(name: str, form: str, names: tuple[str, ...], output: Path | None) -> None:
    from data.exchange.exporting import export_characters

    if form in _BINARY and not output and sys.stdout.isatty():
        raise click.UsageError(translator.text("exchange.cli.binary", form=form))
    table = Table(home().read(name))
    contents = export_characters(
        table, table.sheets(names) if names else table.state.everyone, form
    )
    if output:
        home().write_out(output, contents)
    else:
        click.echo(contents, nl=False)
