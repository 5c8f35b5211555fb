"""Running the command line within the tests' own process."""

import pytest
from click.testing import CliRunner

from aoe_tui.cli import main


@pytest.fixture
def cli(home):
    """A function that runs `aoe-tui` with arguments, on an empty home, and returns the result."""

    def run(*arguments, input=None):
        return CliRunner().invoke(main, arguments, input, catch_exceptions=False)

    return run
