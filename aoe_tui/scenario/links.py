"""Reducing links to their labels, and pictures and footnotes to nothing.

Editors take targets that CommonMark does not, such as a path with spaces. Its parser would leave
those in the text, so they are found here.
"""

import re
from collections.abc import Sequence

from aoe_tui.core.text import fold
from aoe_tui.scenario.hiding import LINK_DEFINITION

_WIKI_LINK = re.compile(
    r"(?P<embed>!|！(?=［))?(?:\\?\[\\?\[|［［)(?P<inside>.*?)(?:\\?\]\\?\]|］］|$)", re.MULTILINE
)
_LABEL = r"\[(?P<label>(?:[^\[\]]|\[[^\[\]]*+\])*+)\]"
_TARGET = r"""\((?:\s"[^"\n]*+"|<[^<>\n]*+>|\\.|[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"""
_PICTURE = re.compile(rf"!{_LABEL}{_TARGET}")
_LINK = re.compile(_LABEL + _TARGET)
_ODD_TARGET = re.compile(r"(?<=\])\([^\n]*+")
"""What follows a label, up to the end of the line, where no whole link was found."""
_FOOTNOTE = re.compile(rf"\[\^[^\[\]\s]++\]|\^{_LABEL}|\^\[[^\n]*+")
_REFERENCE = re.compile(r"(?P<picture>!)?\[(?P<label>[^\[\]]*+)\](?:\[(?P<name>[^\[\]]*+)\])?")


def without_links(text: str) -> str:
    """Return text in which each link is only its label, with no pictures or footnotes."""
    if "[" not in text and "［" not in text:
        return text
    text = _WIKI_LINK.sub(_wiki_label, text)
    text = _LINK.sub(r"\g<label>", _PICTURE.sub("", text))
    return _ODD_TARGET.sub("", _FOOTNOTE.sub("", text))


def _wiki_label(link: re.Match[str]) -> str:
    """Return what a wiki link shows: its label, or else its note's name. An embed shows nothing."""
    if link["embed"]:
        return ""
    target, *labels = re.split(r"\\?[|｜]", link["inside"])
    if labels:
        return labels[-1].strip()
    note = re.split("[#＃^]", target)[0]
    return note.rpartition("/")[2].strip()


def defined_labels(lines: Sequence[str]) -> set[str]:
    """Return the folded names that these lines define targets for."""
    return {fold(match["label"]) for line in lines if (match := LINK_DEFINITION.match(line))}


def without_references(line: str, defined: set[str]) -> str:
    """Return a line in which each link to a defined name, `[label][name]`, is only its label."""

    def label(link: re.Match[str]) -> str:
        is_other_link = line.startswith(("(", "]"), link.end())
        if is_other_link or fold(link["name"] or link["label"]) not in defined:
            return link[0]
        return "" if link["picture"] else link["label"]

    return _REFERENCE.sub(label, line) if defined else line
