"""`aoe-tui run`."""

import json
import subprocess

from tests.support.tables import PROGRAM


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_run_stops_at_the_first_refused_line_unless_told_to_go_on(cli):
    script = "# A comment\n\nroll 1d1\nbogus\nroll 2d1\n"
    stopped = cli("run", "--json", input=script)
    went_on = cli("run", "--json", "--keep-going", input=script)
    assert [(answer["line"], answer["ok"]) for answer in answers(stopped)] == [
        (3, True),
        (4, False),
    ]
    assert [answer.get("total") for answer in answers(went_on)] == [1, None, 2]
    assert (stopped.exit_code, went_on.exit_code) == (1, 1)


def test_run_reads_a_file_as_windows_saves_it(cli, tmp_path):
    (tmp_path / "lines").write_bytes("add 葵 kind=npc\r\nshow table\r\n".encode("utf-8-sig"))
    assert answers(cli("run", "--json", str(tmp_path / "lines")))[1]["names"] == ["葵"]
    assert "UTF-8" in cli("run", input="add 葵 kind=npc".encode("cp932")).stderr


def test_a_seed_repeats_the_dice(cli):
    rolls = [cli("run", "--seed", seed, "-c", "roll 9d100").stdout for seed in "112"]
    assert rolls[0] == rolls[1] != rolls[2]


def test_run_answers_each_line_before_it_reads_the_next():
    with subprocess.Popen(
        [PROGRAM, "run", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"roll 3d1\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["total"] == 3


def test_an_atomic_run_saves_every_line_or_none(cli, home):
    cli("new", "Saga")
    failed = cli("run", "--campaign", "Saga", "--atomic", "--json", input="note a\nbogus\nnote b\n")
    assert (failed.exit_code, home.read("Saga").head.count) == (1, 0)
    assert [(answer["line"], answer["ok"]) for answer in answers(failed)] == [(2, False)]
    saved = cli("run", "--campaign", "Saga", "--atomic", "--json", input="note a\nnote b\n")
    assert len(answers(saved)) == 2
    assert home.read("Saga").head.count == 2
