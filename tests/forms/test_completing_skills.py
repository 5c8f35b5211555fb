"""What the prompt offers for the words of a skill."""

import pytest

from aoe_tui.forms.completion import completions
from tests.support.tables import table_with


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("when=ally", "when=ally-hit "),
        ("drai", "passive when=dealt heal={amount}/2 "),
        ("remi", "when=turn-start text="),
        ("if={h", 'if="{hp}*2<={max-hp}" '),
        ("summon=W", "summon=Wolf "),
        ("gives=Bur", "gives=Burning:"),
        ("cures=poison,Bur", "cures=poison,Burning "),
        ("boost=crit", "boost=critical:"),
    ],
)
def test_the_prompt_completes_a_skill(typed, completed):
    table = table_with(
        "add Rin kind=ally",
        "add Wolf kind=enemy template",
        "define Burning when=turn-start deals=1",
    )
    lines = [completion.line for completion in completions(table, f"skill Rin Thing {typed}")]
    assert lines == [f"skill Rin Thing {completed}"]
