"""The text that a spreadsheet shows for a workbook's cell, from its value and its number format."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any

from openpyxl.utils.datetime import from_excel

_LOCAL_FORMATS = {
    **dict.fromkeys((14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58), "yyyy/m/d"),
    **dict.fromkeys((34, 52, 55), "yyyy年m月"),
    **dict.fromkeys((35, 53, 56), "m月d日"),
    22: "yyyy/m/d h:mm",
    32: "h時mm分",
    33: "h時mm分ss秒",
}
"""The built-in date formats that depend on the locale, by id. Era years are given as western ones.

openpyxl takes the Japanese ones for plain numbers, and 56 is what `4/6` turns into there.
"""
_SIGNIFICANT_DIGITS = 15
_BRACKETED = re.compile(r"\[[^\]]*\]")
"""A colour, a locale or a condition in a format."""
_LITERAL = r'"[^"]*"|\\.|[_*].'
_DATE_PART = re.compile(rf"{_LITERAL}|AM/PM|y+|m+|d+|h+|s+", re.IGNORECASE)
_DIGITS = re.compile(r"(?P<whole>[#0,]*[#0])(?:\.(?P<decimals>[#0]+))?")


def shown_text(cell: Any) -> str:
    """Return a cell of openpyxl's as it is shown. A fraction's format gives a decimal."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        return str(value)
    local_format = _LOCAL_FORMATS.get(cell.style_array.numFmtId)
    if local_format and isinstance(value, int | float):
        value = from_excel(value)
    number_format = local_format or _BRACKETED.sub("", cell.number_format).partition(";")[0]
    if isinstance(value, date | time):
        return _date_text(value, number_format)
    return _number_text(value, number_format)


def _number_text(value: float, number_format: str) -> str:
    """Return a number with its format's rounding, leading zeros, plus sign and percent sign."""
    number = Decimal(f"{value:.{_SIGNIFICANT_DIGITS}g}")
    pattern = re.sub(_LITERAL, "", number_format)
    digits = _DIGITS.search(pattern)
    if not digits or "/" in pattern or "E" in pattern.upper():
        return f"{number:f}"
    unit = "%" if "%" in pattern else ""
    if unit:
        number *= 100
    places = len(digits["decimals"] or "")
    with localcontext(rounding=ROUND_HALF_UP):
        whole, _, decimals = f"{abs(number):.{places}f}".partition(".")
    text = whole.zfill(digits["whole"].count("0"))
    if decimals.strip("0"):
        text += f".{decimals}"
    if number < 0:
        return f"-{text}{unit}"
    sign = "+" if number_format.lstrip('\\"').startswith("+") else ""
    return f"{sign}{text}{unit}"


def _date_text(value: date | time, number_format: str) -> str:
    """Return a date or a time in its format."""
    if isinstance(value, datetime):
        moment = value
    elif isinstance(value, date):
        moment = datetime.combine(value, time())
    else:
        moment = datetime.combine(date.min, value)

    def filled(match: re.Match[str]) -> str:
        part = match[0]
        if re.fullmatch(_LITERAL, part):
            return "" if part[0] in "_*" else part.strip('"\\')
        return _date_part(moment, match)

    return _DATE_PART.sub(filled, number_format)


def _date_part(moment: datetime, match: re.Match[str]) -> str:
    """Return what a code such as `mm` stands for. After hours or before seconds, it is minutes."""
    code = match[0].lower()
    before = match.string[: match.start()].lower()
    after = match.string[match.end() :].lower()
    hour = moment.hour
    if "am/pm" in after:
        hour = hour % 12 or 12
    names = {
        "am/pm": "AM" if moment.hour < 12 else "PM",
        "yy": f"{moment:%y}",
        "mmm": calendar.month_abbr[moment.month],
        "mmmm": calendar.month_name[moment.month],
        "ddd": calendar.day_abbr[moment.weekday()],
        "dddd": calendar.day_name[moment.weekday()],
    }
    if code in names:
        return names[code]
    is_minutes = re.search("h[^ymd]*$", before) or after.startswith(":s")
    numbers = {
        "y": moment.year,
        "m": moment.minute if is_minutes else moment.month,
        "d": moment.day,
        "h": hour,
        "s": moment.second,
    }
    return str(numbers[code[0]]).zfill(len(code))
