import json
import subprocess

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from aoe_tui.cli import main
from tests.support.tables import PROGRAM


@pytest.fixture
def cli(home):
    return lambda *arguments, input=None: CliRunner().invoke(
        main, arguments, input, catch_exceptions=False
    )


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_run_stops_at_the_first_refused_line_unless_told_to_go_on(cli):
    script = "# A comment\n\nroll 1d1\nbogus\nroll 2d1\n"
    stopped, went_on = (
        cli("run", "--json", input=script),
        cli("run", "--json", "--keep-going", input=script),
    )
    assert [(each["line"], each["ok"]) for each in answers(stopped)] == [(3, True), (4, False)]
    assert [each.get("total") for each in answers(went_on)] == [1, None, 2]
    assert (stopped.exit_code, went_on.exit_code) == (1, 1)


def test_run_reads_a_file_as_windows_saves_it(cli, tmp_path):
    (tmp_path / "lines").write_bytes("add 葵 kind=npc\r\nshow table\r\n".encode("utf-8-sig"))
    assert answers(cli("run", "--json", str(tmp_path / "lines")))[1]["names"] == ["葵"]
    assert "UTF-8" in cli("run", input="add 葵 kind=npc".encode("cp932")).stderr


def test_a_seed_repeats_the_dice(cli):
    rolls = [cli("run", "--seed", seed, "-c", "roll 9d100").stdout for seed in "112"]
    assert rolls[0] == rolls[1] != rolls[2]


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


def test_run_answers_each_line_before_it_reads_the_next():
    with subprocess.Popen(
        [PROGRAM, "run", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"roll 3d1\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["total"] == 3


def test_the_log_is_of_the_latest_session_with_play_in_it(cli):
    cli("new", "Saga")
    cli(
        "run",
        "--campaign",
        "Saga",
        input="note one\nsession next\nnote two\nnote oops\nundo\nsession next\n",
    )
    latest = cli("log", "Saga").stdout
    assert "two" in latest
    assert "(undone) Note: oops" in latest
    assert "one\n" not in latest
    assert "Note: one" in cli("log", "Saga", "--session", "1").stdout
    everything = json.loads(cli("log", "Saga", "--session", "all", "--format", "json").stdout)
    assert [each["session"] for each in everything] == [1, 1, 2, 2, 2, 2]
    assert "sessions 1 to 3" in cli("log", "Saga", "--session", "4").stderr
    assert cli("list").stdout.startswith("Saga\taoe, session 3")


def test_markdown_shows_a_note_as_it_was_typed(cli, tmp_path):
    cli("new", "Saga")
    cli("run", "--campaign", "Saga", "-c", "note *a* _b_ [c](d) <script>e</script> `f` &amp;")
    cli("log", "Saga", "--format", "md", "-o", str(tmp_path / "log.md"))
    page = MarkdownIt().render((tmp_path / "log.md").read_text())
    assert "*a* _b_ [c](d) &lt;script&gt;e&lt;/script&gt; `f` &amp;amp;" in page


def test_the_log_is_never_written_over_the_campaign(cli, home):
    cli("new", "Saga")
    assert cli("log", "Saga", "-o", str(home.path / "Saga" / "campaign.json")).exit_code == 1
    assert home.read("Saga").head.count == 0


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


def test_an_atomic_run_saves_every_line_or_none(cli, home):
    cli("new", "Saga")
    failed = cli("run", "--campaign", "Saga", "--atomic", "--json", input="note a\nbogus\nnote b\n")
    assert (failed.exit_code, home.read("Saga").head.count) == (1, 0)
    assert [(each["line"], each["ok"]) for each in answers(failed)] == [(2, False)]
    assert (
        len(
            answers(
                cli("run", "--campaign", "Saga", "--atomic", "--json", input="note a\nnote b\n")
            )
        )
        == 2
    )
    assert home.read("Saga").head.count == 2


def test_there_is_no_session_0(cli):
    cli("new", "Saga")
    assert "no session 0" in cli("log", "Saga", "--session", "0").stderr
