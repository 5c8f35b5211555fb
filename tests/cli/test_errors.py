"""How any command ends when it is called wrongly, or its campaign is damaged."""

import pytest


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "--game", "chess"),
        ("run", "nowhere.txt"),
        ("run", "--campaign", "x"),
        ("log", "x"),
        ("play", "x"),
    ],
)
def test_a_wrong_call_exits_2(cli, arguments):
    assert cli(*arguments).exit_code == 2


def test_a_damaged_campaign_is_a_message_everywhere(cli, home):
    cli("new", "Saga")
    (home.path / "Saga" / "campaign.json").write_text("{")
    for arguments in (
        ["list"],
        ["log", "Saga"],
        ["play", "Saga"],
        ["run", "--campaign", "Saga", "-c", "note x"],
    ):
        assert "campaign.json is damaged" in cli(*arguments).output
