"""Names for requests, controls and texts that are the same in every run of a spec."""

import re
from urllib.parse import unquote, urlsplit

from proofpass.record.actions import Action, Target, Verb
from proofpass.text.address_tokens import tokens_in

UID = "${uid}"
_AN_ID = re.compile(r"\d+|(?=.*\d)[\w-]{8,}|.*⟦.*")


def without_uid(text: str, uid: str) -> str:
    return re.sub(re.escape(uid), lambda _: UID, text, flags=re.IGNORECASE)


def request_name(method: str, url: str, uid: str) -> str:
    parts = without_uid(urlsplit(url).path, uid).split("/")
    steady = ("*" if _AN_ID.fullmatch(part) or unquote(part) in tokens_in(url) else part for part in parts)
    return f"{method} {'/'.join(steady)}"


def action_name(action: Action, uid: str) -> str:
    """Without its row, which may hold an id or a time."""
    target = action.target and Target(action.target.role, action.target.name)
    return without_uid(str(Action(action.verb, target, action.value * (action.verb is Verb.PRESS))), uid).removesuffix(
        " with “”"
    )
