import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Translator
from data.exchange.importing import from_files


@pytest.fixture
def bring(tmp_path):
    """Imports a file, and gives what the GM is told, whether it stands or not."""

    def bring(table, contents, name="file", **options):
        path, translator = tmp_path / name, Translator(table.game)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        try:
            plan = from_files(table, [str(path)], **options)
            commands = plan.commands()
        except Refusal as refusal:
            return translator(refusal.message)
        table.do_all(commands)
        assert [table.read(table.format_command(command)) for command in commands] == commands
        return "\n".join(map(translator, plan.report()))

    return bring
