"""With Japanese on and Japanese names, nothing that a GM reads is in English."""

import os
import re
from random import Random

import pytest

from aoe_tui import cli
from aoe_tui.cli import exchange
from aoe_tui.core.messages import Message, Refusal
from aoe_tui.core.verbs.session import session_summary
from aoe_tui.forms.model import FormModel
from aoe_tui.games.registry import GAMES
from aoe_tui.i18n.translator import Translator
from aoe_tui.logs.formats import export_log
from data.campaigns.demo import demo_commands
from tests.support.tables import program, random_line, table_with
from tests.support.transcripts import read_cases

every_game = pytest.mark.parametrize("game", GAMES)

ENGLISH_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*[a-z]{2}[A-Za-z]*")
"""Two small letters in a row. Dice and the books' abbreviations, such as `ESP`, have none."""
NOT_PROSE = re.compile(
    r"NoisyBlue|LimitOver|Will|BCDice|Ctrl|Shift|Enter|Esc|Tab|Excel|Markdown|choice|cm"  # Names.
    r"|aoe-tui.*|--[a-z-]+|\[[a-z|]+\]|\ball\b|cp932"  # The program and its options.
    r"|\d[dD]\d*[a-z]+"  # Dice, such as 4d6kh3.
)
OWN_TEXT = re.compile(r"rampage-4|high very|if x=1|\{damage\}|\{target.hp\}")
"""What transcripts type as text of their own, or mistype, that is spelt like a command's word."""
_KANA = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "アイウエオカキクケコサシスセソタチツテトナニヌネノハ" * 2,
)
_NAME_OR_TEXT = re.compile(r'"[^"]*"|(?<=\bnote ).*|(?<![A-Za-z])[A-Z][a-z]+')


def with_japanese_names(line):
    """Spell names, notes and quoted text in kana, letter by letter, so that prefixes still fit."""
    return _NAME_OR_TEXT.sub(lambda match: match[0].translate(_KANA), line)


def english_in(texts, own_words=()):
    """Return the texts that have an English word, other than those that the GM made up."""
    return sorted(
        text
        for text in set(texts)
        if set(ENGLISH_WORD.findall(NOT_PROSE.sub("", OWN_TEXT.sub("", text)))) - set(own_words)
    )


class Reader:
    """Plays lines at a table, and keeps all that it is told in Japanese."""

    def __init__(self, game):
        self.table = table_with(game=game)
        self.translator = Translator(self.table.game, "ja")
        self.texts = []
        self._typed = set()

    def play(self, line):
        self._typed.update(ENGLISH_WORD.findall(line))
        try:
            reply = self.table.run(line)
        except Refusal as refusal:
            for translator in (self.translator, self.translator.for_forms()):
                self.texts.append(_without_quotes_of(line, translator(refusal.message)))
            return
        if "lines" not in reply.result:  # Those are commands for a script.
            self.texts += map(self.translator, reply.events)

    def read_sheets_and_log(self):
        table = self.table
        for who in table.state.everyone:
            self.play(f'show "{who.name}"')
        self.texts += map(self.translator, session_summary(table))
        for players in (False, True):
            log = export_log(table, "卓", "text", "all", players=players, language="ja")
            self.texts += log.splitlines()

    def english(self):
        return english_in(self.texts, {*GAMES, *self._typed - command_words(self.table)})


def _without_quotes_of(line, refusal):
    """Return a refusal without what it quotes from the line that it refuses."""
    return re.sub("「(.*?)」", lambda match: "「」" if match[1] in line else match[0], refusal)


def command_words(table):
    """Return every part of a verb, a key or a fixed value. Each has a label."""
    keys = " ".join(Translator(table.game).templates)
    sections = "verb|word|keyword|kind|state|status|setting|moment|period|receivers|timing|stat"
    entries = re.findall(rf"(?<!\S)(?:{sections}|category|element)\.([a-z-]+)", keys)
    return {word for entry in entries for word in entry.split("-")}


def reader_of_demo(game):
    reader = Reader(game)
    for command in demo_commands(reader.table.game):
        reader.play(with_japanese_names(reader.table.format_command(command)))
    return reader


@every_game
def test_the_transcripts(game):
    english = []
    for case_game, steps in read_cases().values():
        if case_game == game:
            reader = Reader(game)
            for line, _ in steps:
                if not line.startswith(("forecast", "balance")):
                    reader.play(with_japanese_names(line))
            reader.read_sheets_and_log()
            english += reader.english()
    assert sorted(set(english)) == []


@every_game
def test_random_play(game):
    reader = reader_of_demo(game)
    random = Random(1)
    for _ in range(200):
        reader.play(with_japanese_names(random_line(reader.table, random, but=())))
    reader.read_sheets_and_log()
    assert reader.english() == []


@every_game
def test_the_forms(game):
    reader = reader_of_demo(game)
    table = reader.table
    translator = reader.translator.for_forms()
    for verb in table.grammar.values():
        messages = [verb.label, Message(f"verb.{verb.name}.about")]
        for argument in verb.arguments:
            messages += [argument.label, Message(f"{argument.entry}.about")]
        model = FormModel(table, verb, {})
        model.toggle_more()
        for field in model.fields:
            for choice in field.choices:
                messages += [choice.note, choice.detail]
        reader.texts += map(translator, messages)
    assert reader.english() == []


def in_japanese(*arguments, home):
    done = program(*arguments, env={**os.environ, "AOE_TUI_LANG": "ja", "AOE_TUI_HOME": str(home)})
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["run", "--help"],
        ["import", "--help"],
        ["new"],
        ["export", "卓"],
        ["なし"],
        ["list", "余り"],
        ["run", "--sed", "1"],
        ["run", "--seed", "あ"],
        ["run", "--game", "あ"],
        ["run", "ないファイル"],
        ["restore", "ないファイル"],
    ],
    ids=lambda arguments: ascii(arguments),
)
def test_help_and_wrong_calls(arguments, tmp_path):
    text = in_japanese(*arguments, home=tmp_path)
    names = [*cli.COMMANDS, *GAMES, *exchange.FORMATS]
    assert "使い方" in text
    assert english_in(text.splitlines(), names) == []
