"""The usual kinds of skill and status, as the words that their forms start from."""

from typing import Literal, NamedTuple, TypeAlias

Frame: TypeAlias = Literal["attack", "action", "unchosen", "whole"]
"""How a thing comes into play, which each game says in words of its own.

- `attack`: someone attacks with it.
- `action`: someone uses it by itself.
- `unchosen`: it is timed or always on.
- `whole`: its words need no others.
"""


class Recipe(NamedTuple):
    """A pattern, before it is fitted to a game and to a table."""

    name: str
    frame: Frame
    words: str
    """Words as they are typed. `$stat`, `$status`, `$minion` and `$boss` are the table's own."""


ABILITY_RECIPES = (
    Recipe("heal", "action", "heal=1d6"),
    Recipe("drain", "unchosen", "passive when=dealt heal={amount}/2"),
    Recipe("dice", "attack", "power=1d6"),
    Recipe("dice", "action", "deals=1d6"),
    Recipe("reflect", "unchosen", "passive when=damaged on=other deals={amount}/2"),
    Recipe("last-stand", "unchosen", "passive if={hp}*2<={max-hp} boost=$stat:3"),
    Recipe("two-hits", "attack", "hits=2"),
    Recipe("pierce", "attack", "pierce"),
    Recipe("aura", "unchosen", "passive on=allies boost=$stat:1"),
    Recipe("cover", "unchosen", "when=ally-hit cover uses=1 per=fight"),
    Recipe("barrier", "unchosen", "when=hit protection=3 uses=1 per=fight"),
    Recipe("summon", "action", "summon=$minion uses=1"),
    Recipe("buff", "action", "on=self boost=$stat:3 turns=2"),
    Recipe("debuff", "action", "on=other boost=$stat:-3 turns=2"),
    Recipe("reroll", "unchosen", "when=failed reroll uses=1"),
    Recipe("inflict", "attack", "gives=$status:3"),
    Recipe("inflict", "action", "on=other gives=$status:3"),
    Recipe("second-phase", "unchosen", "passive when=down becomes=$boss"),
    Recipe("reminder", "unchosen", "when=turn-start text="),
)
"""Of several with one name, a game gets the first that it has the words for."""

STATUS_RECIPES = (
    Recipe("burning", "whole", "when=turn-start deals=1d6"),
    Recipe("regeneration", "whole", "when=turn-start heal=1d6"),
    Recipe("weakness", "whole", "boost=$stat:-2"),
    Recipe("strength", "whole", "boost=$stat:2"),
    Recipe("thorns", "whole", "when=damaged on=other deals=2"),
    Recipe("reminder", "whole", "when=turn-start text="),
)
