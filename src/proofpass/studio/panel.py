"""What a panel of the page has on the server: its commands, and its share of the state.

To add one, list a `Panel` in `panels/__init__.py`, and a module of the same name in `page/panels/index.js`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofpass.studio.studio import Studio

Command = Callable[["Studio", Any], Awaitable[object]]
"""Answers `POST /api/PANEL/FUNCTION` with JSON. Its parameter `asked`, if any, is the body, read by its annotation."""


class Refusal(Exception):
    """A command cannot be done. The person is shown its text."""


@dataclass(frozen=True)
class Panel:
    name: str
    commands: Sequence[Command | Callable[["Studio"], Awaitable[object]]]
    state: Callable[["Studio"], object] = lambda _: None
    """Sent to the page after every command, and after each call of `Studio.changed`."""
    questions: Sequence[Command | Callable[["Studio"], Awaitable[object]]] = ()
    """Commands that change no panel's state, and may come with every key."""
