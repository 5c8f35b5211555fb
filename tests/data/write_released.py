"""Keep a played campaign of each game in the current format. Run it once for each new format version."""

import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

from aoe_tui.core.phrase import Refusal
from aoe_tui.games.registry import GAMES
from aoe_tui.table import Table
from data.demos import create_demo
from data.home import Home
from data.storage import FORMAT
from tests.tables import random_line

for game in GAMES.values():
    path = Path(__file__).parent / "released" / f"format-{FORMAT}-{game.name}.zip"
    with tempfile.TemporaryDirectory() as folder:
        home, random = Home(Path(folder)), Random(1)
        with home.open(create_demo(home, game)) as campaign:
            table = Table(campaign, 1)
            while campaign.head.count < (420 if game.name == "aoe" else 100):
                with suppress(Refusal):
                    table.run(
                        random_line(table, random, but=()) if random.random() > 0.02 else "session next force"
                    )
        if not path.exists():
            home.back_up(campaign.name, path)
