"""Importing a file, as the tests of every format do."""

import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from data.exchange.importing import plan_from_files


@pytest.fixture
def import_file(tmp_path):
    """A function that imports a file and returns the GM's report, or the refusal, as text."""

    def import_file(table, contents, name="file", **options):
        translator = Translator(table.game)
        path = tmp_path / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        try:
            plan = plan_from_files(table, [str(path)], **options)
            commands = plan.commands()
        except Refusal as refusal:
            return translator(refusal.message)
        table.do_all(commands)
        assert [table.read(table.format_command(command)) for command in commands] == commands
        return "\n".join(map(translator, plan.report()))

    return import_file
