"""Keeping the app open when code under a widget raises an exception."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget


@dataclass
class ErrorRaised(Message):
    """A refusal or a bug, on its way up to the screen that will show it."""

    error: Exception


@contextmanager
def reporting_errors(widget: Widget) -> Iterator[None]:
    """Catch any exception in the block, and post it from the widget as `ErrorRaised`."""
    try:
        yield
    except Exception as error:
        widget.post_message(ErrorRaised(error))
