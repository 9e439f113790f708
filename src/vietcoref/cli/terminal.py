"""Users' text on a terminal, where a control character is a command."""

import io
import re
import sys

import click

_CLEAR_PROGRESS_BAR = "\r\x1b[K"
_CONTROLS = re.compile("\r(?!\n)|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The text with escapes in place of whatever could move the cursor, retitle a window or reverse a line."""
    return _CONTROLS.sub(lambda control: "\n" if control[0] == "\r" else f"\\u{ord(control[0]):04x}", text)


def one_line(text: str) -> str:
    return harmless(" ".join(text.splitlines()))


def tell(message: str) -> None:
    """One line on standard error."""
    click.echo(_CLEAR_PROGRESS_BAR * sys.stderr.isatty() + one_line(message), err=True)


def speak_utf8() -> None:
    """Whatever the locale says, as few other encodings can spell Vietnamese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
