import pytest

from aoe_tui.core.messages import Refusal
from aoe_tui.i18n.translator import Wording
from data.exchange.importing import from_files


@pytest.fixture
def bring(tmp_path):
    """Imports a file, and gives what the GM is told, whether it stands or not."""

    def bring(table, contents, name="file", **options):
        path, words = tmp_path / name, Wording(table.game)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        try:
            plan = from_files(table, [str(path)], **options)
            commands = plan.commands()
        except Refusal as refusal:
            return words(refusal.phrase)
        table.do_all(commands)
        assert [table.read(table.spell(command)) for command in commands] == commands
        return "\n".join(map(words, plan.report()))

    return bring
