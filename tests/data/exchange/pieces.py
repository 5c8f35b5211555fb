"""Exported pieces, read the way that CCFOLIA and Udonarium read them and not by our importer."""

import io
import json
import re
import zipfile
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

from data.exchange.exporting import export_characters

TOOLS = ("ccfolia", "udonarium")


class Piece(NamedTuple):
    name: str
    secret: bool
    values: dict[str, str]
    """The first value of each label, as a reference finds it."""
    maxima: dict[str, str]
    palette: list[str]
    text: str
    """All of it, as it is in the file."""

    def sent(self, line):
        """Return a line with its references replaced. Names match exactly, or give nothing."""
        defined = {}
        for other in self.palette:
            if match := re.match(r"//([^={}\s]+)\s*=\s*(.+)", other):
                defined.setdefault(match[1], match[2])
        values = self.values | defined
        while "{" in line:
            line = re.sub(r"\{\s*([^{}]+)\}", lambda match: values.get(match[1], ""), line)
        return line


def pieces(table, tool, *names):
    contents = export_characters(table, tool, names).contents
    if tool == "ccfolia":
        return [_ccfolia_piece(line) for line in contents.decode().splitlines()]
    archive = zipfile.ZipFile(io.BytesIO(contents))
    return [_udonarium_piece(archive.read(name).decode()) for name in archive.namelist()]


def _ccfolia_piece(text):
    data = json.loads(text)["data"]
    values = {}
    for entry in data["status"] + data["params"]:
        values.setdefault(entry["label"], str(entry["value"]))
    maxima = {entry["label"]: str(entry["max"]) for entry in data["status"]}
    palette = data["commands"].splitlines()
    return Piece(data["name"], data.get("secret", False), values, maxima, palette, text)


def _udonarium_piece(text):
    root = fromstring(text)
    values = {}
    maxima = {}
    for element in root.iter("data"):
        own_text = (element.text or "").strip()
        values.setdefault(element.get("name"), element.get("currentValue", own_text))
        if element.get("type") == "numberResource":
            maxima[element.get("name")] = own_text
    palette = root.findtext("chat-palette").splitlines()
    return Piece(
        values["name"], root.get("location.name") != "table", values, maxima, palette, text
    )
