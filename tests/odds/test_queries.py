"""The odds verbs load their heavy modules only when they are used."""

import subprocess
import sys


def test_numpy_is_not_imported_until_odds_are_needed():
    script = (
        "import sys, aoe_tui.cli, screens.app; from tests.support.tables import demo_table;"
        "table = demo_table();"
        "[table.run(line) for line in ('show Rin', 'initiative', 'forecast runs=1')];"
        "print('numpy' in sys.modules);"
        "table.run('odds check Rin vs=9'); print('numpy' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["False", "True"]
