"""Keeping the app open when something under a widget raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget


@dataclass
class ErrorRaised(Message):
    """A refusal or a bug, for the screen to tell of."""

    error: Exception


@contextmanager
def reporting_errors(widget: Widget) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        widget.post_message(ErrorRaised(error))
