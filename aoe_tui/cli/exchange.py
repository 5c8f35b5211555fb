"""The `import` and `export` commands, for characters of other tools and for scenarios."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from aoe_tui.cli.shared import (
    LANGUAGE,
    home,
    metavar,
    name_argument,
    output_option,
    print_notices,
    translator,
)
from aoe_tui.core.grammar.list_types import PEOPLE
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.rules.story import require_story
from aoe_tui.core.verbs.offers import offer_names
from aoe_tui.i18n.translator import Translator
from aoe_tui.session.table import Table

FORMATS = ("csv", "xlsx", "ccfolia", "udonarium", "lines", "md")
_BINARY_FORMATS = ("xlsx", "udonarium")


@click.command("import", help=translator.text("exchange.cli.import"))
@name_argument
@click.argument("files", metavar=metavar("file") + "...", nargs=-1, required=True)
@click.option(
    "--encoding",
    metavar=metavar("encoding"),
    default="utf-8",
    help=translator.text("exchange.cli.encoding"),
)
@click.option("--palette", metavar=metavar("who"), help=translator.text("exchange.cli.palette"))
@click.option("--preview", is_flag=True, help=translator.text("exchange.cli.preview"))
def import_files(
    name: str, files: tuple[str, ...], encoding: str, palette: str | None, preview: bool
) -> None:
    """Import files into a campaign as one action, or with `preview` only report what they hold."""
    from data.exchange.importing import plan_from_files

    if palette is not None and len(files) > 1:
        raise click.UsageError(translator.text("exchange.cli.one-palette"))
    with ExitStack() as stack:
        if preview:
            table = Table(home().read(name))
        else:
            campaign = stack.enter_context(home().open_shared(name))
            print_notices(campaign)
            table = Table(campaign)
        game_translator = Translator(table.game, LANGUAGE)
        try:
            plan = plan_from_files(table, files, encoding, palette)
            commands = plan.commands()
            report = plan.report()
            if not preview:
                table.do_all(commands)
        except Refusal as refusal:
            click.echo(game_translator(refusal.message), err=True)
            sys.exit(1)
    click.echo("\n".join(game_translator(line) for line in report))
    if preview:
        click.echo(game_translator.text("exchange.previewed"))
    else:
        click.echo(game_translator.text("exchange.imported"))
    if table.state.pending:  # A foe who joined the fight has a skill for that moment.
        click.echo(game_translator.text("offer.waiting", offers=offer_names(table)))


@click.command("export", help=translator.text("exchange.cli.export"))
@name_argument
@click.option(
    "--format",
    "file_format",
    type=click.Choice(FORMATS),
    required=True,
    help=translator.text("exchange.cli.format"),
)
@click.option(
    "--who",
    "names",
    metavar=metavar("who"),
    multiple=True,
    help=translator.text("exchange.cli.who"),
)
@output_option
def export(name: str, file_format: str, names: tuple[str, ...], output: Path | None) -> None:
    """Write the named characters, everyone or the scenario to a file or to standard output."""
    from data.exchange.exporting import export_characters

    if file_format in _BINARY_FORMATS and not output and sys.stdout.isatty():
        raise click.UsageError(translator.text("exchange.cli.binary", form=file_format))
    if file_format == "md" and names:
        raise click.UsageError(translator.text("scenario-file.whole"))
    table = Table(home().read(name))
    notices: Sequence[Message] = ()
    if file_format == "md":
        contents = require_story(table).scenario.source.encode()
    else:
        chosen = [table.grammar.in_words(PEOPLE, who, table.saved_names) for who in names]
        contents, notices = export_characters(table, file_format, chosen)
    if output:
        home().write_out(output, contents)
    else:
        click.echo(contents, nl=False)
    for notice in notices:
        click.echo(Translator(table.game, LANGUAGE)(notice), err=True)
