"""`aoe-tui log`."""

import json

from markdown_it import MarkdownIt


def test_the_log_is_of_the_latest_session_with_play_in_it(cli):
    cli("new", "Saga")
    script = "note one\nsession next\nnote two\nnote oops\nundo\nsession next\n"
    cli("run", "--campaign", "Saga", input=script)
    latest = cli("log", "Saga").stdout
    assert "two" in latest
    assert "(undone) Note: oops" in latest
    assert "one\n" not in latest
    assert "Note: one" in cli("log", "Saga", "--session", "1").stdout
    everything = json.loads(cli("log", "Saga", "--session", "all", "--format", "json").stdout)
    assert [entry["session"] for entry in everything] == [1, 1, 2, 2, 2, 2]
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


def test_there_is_no_session_0(cli):
    cli("new", "Saga")
    assert "no session 0" in cli("log", "Saga", "--session", "0").stderr


def test_one_players_story(cli, tmp_path):
    (tmp_path / "tide.md").write_text("# Tide\n\n## Quay\n\n### Handout: Letter to=Rin\n\nRun.\n")
    cli("new", "Saga")
    script = f'add Rin orders=ESP,AI,DI hp=9\nscenario file="{tmp_path}/tide.md"\nshare Letter\n'
    cli("run", "--campaign", "Saga", input=script)
    story = cli("log", "Saga", "--as", "Rin", "--story").stdout
    assert "Run." in story
    assert "ESP" not in story
    assert "Run." not in cli("log", "Saga", "--players").stdout
    refused = cli("log", "Saga", "--as", "Mei")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "Nobody in the party is called Mei" in refused.stderr
