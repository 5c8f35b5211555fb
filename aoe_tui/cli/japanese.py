"""Click's own messages and its `--help`, in Japanese."""

import re
from collections.abc import Iterable

import click
from click import core, decorators, exceptions, formatting, parser, termui, types
from rich.cells import cell_len

MESSAGES = {
    "Usage:": "使い方：",
    "Options": "オプション",
    "Commands": "コマンド",
    "required": "必須",
    "Show this message and exit.": "このヘルプを表示して終了します。",
    "Show the version and exit.": "バージョンを表示して終了します。",
    "%(prog)s, version %(version)s": "%(prog)s バージョン %(version)s",
    "Aborted!": "中止しました。",
    "Error: {message}": "エラー：{message}",
    "Error: invalid input": "エラー：y か n で答えてください。",
    "Try '{command} {option}' for help.": "使い方は {command} {option} で確認できます。",
    "Missing command.": "コマンドを指定してください。",
    "Missing argument": "必要な引数がありません：",
    "Missing option": "必要なオプションがありません：",
    "No such command {name!r}.": "{name!r} というコマンドはありません。",
    "No such option {name!r}.": "{name!r} というオプションはありません。",
    "No such option: {name}": "{name} というオプションはありません。",
    "Did you mean {possibility}?": "{possibility} のことですか？",
    "(Did you mean one of: {possibilities}?)": "（候補：{possibilities}）",
    "(Possible options: {possibilities})": "（候補：{possibilities}）",
    "Got unexpected extra argument ({args})": "余分な引数があります（{args}）。",
    "Got unexpected extra arguments ({args})": "余分な引数があります（{args}）。",
    "Option {name!r} does not take a value.": "オプション {name!r} に値は指定できません。",
    "Option {name!r} requires an argument.": "オプション {name!r} には値が必要です。",
    "Invalid value for {param_hint}: {message}": "{param_hint} の値が正しくありません：{message}",
    "Invalid value: {message}": "値が正しくありません：{message}",
    "Choose from:\n\t{choices}": "選択肢：\n\t{choices}",
    "{value!r} is not one of {choices}.": "{value!r} は {choices} のどれでもありません。",
    "{value!r} is not a valid {number_type}.": "{value!r} は整数ではありません。",
    "{name} {filename!r} does not exist.": "{filename!r} が見つかりません。",
    "{name} {filename!r} is a directory.": "{filename!r} はフォルダです。",
    "{name} {filename!r} is not readable.": "{filename!r} を読む権限がありません。",
}
"""Each message that this program can get from Click, by the English that it passes to gettext."""

_GAP = 2
_MAX_TERM_CELLS = 24
"""An option that is any wider has its description on the next line."""
_MIN_TEXT_CELLS = 20
_UNBREAKABLE = re.compile(r"[（「]*(?:[!-~]+|.)[、。）」]*")
"""A Latin word or any one other character, with the punctuation that has to stay beside it."""


def speak_japanese() -> None:
    """Make Click use these messages, and wrap its help by the width of Japanese text.

    Its modules are given their gettext functions directly. The standard ones would need a compiled
    catalogue, and would go by the locale and not by `AOE_TUI_LANG`.
    """
    for module in (core, decorators, exceptions, formatting, parser, termui, types):
        vars(module).update(_=_gettext, ngettext=_ngettext)
    click.Context.formatter_class = _WideFormatter


def _gettext(english: str) -> str:
    return MESSAGES.get(english, english)


def _ngettext(singular: str, plural: str, count: int) -> str:
    return _gettext(singular if count == 1 else plural)


class _WideFormatter(click.HelpFormatter):
    """Lays help out in cells. Click counts characters, and breaks lines only at spaces."""

    def write_text(self, text: str) -> None:
        self._write_wrapped("", self.current_indent, text)

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = list(rows)
        widths = [cell_len(term) for term, _ in rows if cell_len(term) <= _MAX_TERM_CELLS]
        column = self.current_indent + max(widths, default=0) + _GAP
        for term, text in rows:
            lead = " " * self.current_indent + term
            if cell_len(term) > _MAX_TERM_CELLS:
                self.write(f"{lead}\n")
                lead = ""
            self._write_wrapped(lead, column, text)

    def _write_wrapped(self, lead: str, column: int, text: str) -> None:
        """Write a text from a column on, with `lead` before its first line."""
        for line in _wrapped(text, max(self.width - column, _MIN_TEXT_CELLS)):
            self.write(f"{lead}{' ' * (column - cell_len(lead))}{line}\n")
            lead = ""


def _wrapped(text: str, width: int) -> list[str]:
    """Break a text into lines of at most `width` cells, but never inside a Latin word."""
    lines = [""]
    for piece in _UNBREAKABLE.findall(text.replace("\n", " ")):
        if lines[-1] and cell_len(lines[-1] + piece) > width:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines]
