"""Sends one action to the page as real input."""

import asyncio
import re
from collections.abc import Awaitable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from playwright.async_api import Error as PlaywrightError

from proofpass.browser.errors import DocumentGone, PageStuck
from proofpass.browser.tab import STUCK_SECONDS, Tab
from proofpass.browser.window import LOAD_SECONDS, Window
from proofpass.page.boxes import boxes_from
from proofpass.page.difference import field_left_by
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node
from proofpass.record.actions import Action, Delivery, Verb
from proofpass.record.redaction import ALTERED, has_token
from proofpass.text.dates import read_date
from proofpass.text.numbers import read_amount

SET_BY_PICKER = frozenset({"date", "time", "datetime-local", "month", "week", "color", "range"})
_DATE_MASK = re.compile(r"[DMY]{2,4}(?:[-/. ][DMY]{2,4}){2}")
_LONGEST_TYPED_BY_KEY = 60
_CHOOSER_SECONDS = 3
_DRAWING_SECONDS = 0.15
_MOST_SLIDER_KEYS = 1000


class Aim(msgspec.Struct, frozen=True):
    x: float = 0
    y: float = 0
    by_key: bool = False
    """The field listens for single keys."""
    by_press: bool = False
    """It listens for the mouse button going down."""
    is_editor: bool = False
    """It is a code editor, which keeps a selection of its own."""
    problem: str = ""
    cover: int = 0


@dataclass(frozen=True)
class Order:
    """An action, with the elements that it is about."""

    action: Action
    node: Node | None = None
    onto: Node | None = None
    file: Path | None = None


@dataclass
class Undeliverable(Exception):
    delivery: Delivery
    detail: str = ""
    cover: tuple[str, int] | None = None


async def send(window: Window, order: Order) -> str | None:
    """Returns what a field held straight after it was filled, or once a press on a button had left it."""
    try:
        async with window.tab.patience(LOAD_SECONDS + STUCK_SECONDS):
            return await (_to_element(window, order, order.node) if order.node else _to_tab(window, order.action))
    except TimeoutError:
        raise PageStuck("the page did not take the input") from None
    except (DocumentGone, PlaywrightError) as error:
        # Input that closes its own tab is never acknowledged.
        if window.reports.received:
            return None
        raise Undeliverable(Delivery.GONE, str(error).splitlines()[0]) from None


async def _to_tab(window: Window, action: Action) -> None:
    tab = window.tab
    match action.verb:
        case Verb.PRESS:
            await asyncio.gather(*(tab.call(frame, "takeKeys", 0) for frame in tab.frames()))
            return await tab.page.keyboard.press(action.value)
        case Verb.SCROLL:
            await tab.call(tab.main, "scrollPart", 0, action.value)
        case Verb.GOTO:
            await _navigate(window, window.redactor.reveal(action.value))
        case Verb.RELOAD:
            await _load(tab.page.reload(wait_until="commit", timeout=LOAD_SECONDS * 1000))
        case Verb.BACK | Verb.FORWARD:
            await tab.call(tab.main, "beginAction")
            go = tab.page.go_back if action.verb is Verb.BACK else tab.page.go_forward
            await _load(go(wait_until="commit", timeout=LOAD_SECONDS * 1000))
        case Verb.CLOSE_TAB | Verb.SWITCH_TAB if len(window.tabs) < 2:
            raise Undeliverable(Delivery.GONE, "there is no other tab")
        case Verb.CLOSE_TAB:
            await tab.page.close()
        case Verb.SWITCH_TAB:
            window.tabs.insert(0, window.tabs.pop())
            await window.tab.page.bring_to_front()
        case Verb.WAIT:
            await asyncio.sleep(float(action.value or 0))
    window.reports.received = True
    return None


async def _navigate(window: Window, address: str) -> None:
    try:
        answer = await window.tab.send("Page.navigate", {"url": address}, LOAD_SECONDS)
    except PageStuck:
        await window.tab.send("Page.stopLoading")
        raise Undeliverable(Delivery.LOAD_FAILED, f"no answer in {LOAD_SECONDS:.0f} s") from None
    failure = answer.get("errorText", "")
    # An error status with an empty body is an error page, which a test may ask for.
    if (
        failure
        and "HTTP_RESPONSE_CODE" not in failure
        and not window.reports.refused_address
        and not answer.get("isDownload")
    ):
        raise Undeliverable(Delivery.LOAD_FAILED, failure)


async def _load(navigation: Awaitable[object]) -> None:
    try:
        await navigation
    except PlaywrightError as error:
        raise Undeliverable(Delivery.LOAD_FAILED, error.message.splitlines()[0]) from None


async def _to_element(window: Window, order: Order, node: Node) -> str | None:
    tab, action = window.tab, order.action
    frame, key = tab.frame_of(node.identity[0]), node.raw.key
    done = True
    match action.verb:
        case Verb.FILL:
            return await _fill(window, node, action.value)
        case Verb.PRESS:
            done = await tab.call(frame, "takeKeys", key)
            if done:
                await tab.page.keyboard.press(action.value)
        case Verb.CHOOSE:
            await _choose(tab, node, action.value)
        case Verb.SCROLL:
            done = await tab.call(frame, "scrollPart", key, action.value or "into view")
        case Verb.HOVER:
            await _hover(window, node)
        case Verb.DRAG if order.onto:
            await _drag(tab, node, order.onto)
        case Verb.UPLOAD if order.file:
            await _upload(window, node, order.file)
        case Verb.CLICK if field := field_left_by(node):
            return await _click_away(window, await _aim(tab, node, "point"), field)
        case _:
            await _click(tab, await _aim(tab, node, "point"), action.verb)
    if not done:
        raise Undeliverable(Delivery.GONE)
    return None


async def _aim(tab: Tab, node: Node, purpose: str) -> Aim:
    """Brings the element into view, and finds a point of the tab at which it is on top."""
    documents = iter(dict.fromkeys(up.identity[0] for up in node.lineage()))
    document = next(documents)
    frame = tab.frame_of(document)
    aim = own = msgspec.convert(await tab.call(frame, "aim", node.raw.key, purpose), Aim)
    while not aim.problem and (embedding := tab.embedding(frame)):
        (frame, key), document = embedding, next(documents)
        aim = msgspec.convert(await tab.call(frame, "throughFrame", key, aim.x, aim.y), Aim)
    if aim.problem:
        raise Undeliverable(Delivery(aim.problem), cover=(document, aim.cover) if aim.cover else None)
    return msgspec.structs.replace(own, x=aim.x, y=aim.y)


async def _click(tab: Tab, at: Aim, verb: Verb = Verb.CLICK) -> None:
    button, held = ("right", 2) if verb is Verb.RIGHT_CLICK else ("left", 1)
    events = [{"type": "mouseMoved"}] + [
        {"type": kind, "button": button, "buttons": buttons, "clickCount": count}
        for count in ((1, 2) if verb is Verb.DOUBLE_CLICK else (1,))
        for kind, buttons in (("mousePressed", held), ("mouseReleased", 0))
    ]
    await _send_mouse(tab, at, *events)


async def _send_mouse(tab: Tab, at: Aim, *events: Mapping[str, object]) -> None:
    await asyncio.gather(*(tab.send("Input.dispatchMouseEvent", {**event, "x": at.x, "y": at.y}) for event in events))


async def _click_away(window: Window, at: Aim, field: Node) -> str | None:
    """Reads the field while the mouse button is down: it has been left, and the click has not yet reset its form."""
    tab, press = window.tab, {"button": "left", "clickCount": 1}
    await _send_mouse(tab, at, {"type": "mouseMoved"}, {**press, "type": "mousePressed", "buttons": 1})
    kept = await _held_by(window, field, field.raw.value)
    await _send_mouse(tab, at, {**press, "type": "mouseReleased", "buttons": 0})
    return kept


async def _hover(window: Window, node: Node) -> None:
    tab = window.tab
    at = await _aim(tab, node, "look")
    await tab.call(tab.frame_of(node.identity[0]), "beginAction")
    await tab.send("Input.dispatchMouseEvent", {"type": "mouseMoved", "x": at.x, "y": at.y})
    window.reports.received = await tab.call(tab.frame_of(node.identity[0]), "isUnderPointer", node.raw.key)


async def _fill(window: Window, node: Node, value: str) -> str | None:
    tab, text = window.tab, window.redactor.reveal(value)
    frame = tab.frame_of(node.identity[0])
    if node.has(Flag.READONLY):
        raise Undeliverable(Delivery.DISABLED, "read-only")
    if node.raw.type in SET_BY_PICKER:
        await _aim(tab, node, "reach")
        await tab.call(frame, "setValue", node.raw.key, text)
        if node.raw.type == "range":
            await _nudge(tab, node, text)
    elif node.role in ("slider", "spinbutton") and not node.has(Flag.EDITABLE):
        await _slide(tab, node, text)
    elif (boxes := boxes_from(node)) and len(text) != 1:
        return _as_kept(window, await _spread(tab, boxes, text), value)
    elif (aim := await _enter_field(tab, node)).is_editor:
        await _replace_code(tab, node, text)
        if not has_token(value):
            return None
        # What it made of a secret must be known before the page is read, and it draws only at its next frame.
        await asyncio.sleep(_DRAWING_SECONDS)
    elif not text:
        await tab.page.keyboard.press("Delete")
    elif read_date(text) and _DATE_MASK.fullmatch(node.raw.placeholder) and not aim.by_key:
        # A field in sections takes a whole date, but a single key only for its first section.
        await tab.send("Input.insertText", {"text": text})
        await tab.page.keyboard.press("Shift")
    elif has_token(value):
        # All at once, so that no request or suggestion carries a part of the secret.
        await tab.send("Input.insertText", {"text": text})
    else:
        # The last character is always a real key, for pages that act on `keyup`.
        inserted = "" if aim.by_key and len(text) <= _LONGEST_TYPED_BY_KEY and "\n" not in text else text[:-1]
        inserted = text if text[-1] in "\n\t" else inserted
        if inserted:
            await tab.send("Input.insertText", {"text": inserted})
        await tab.page.keyboard.type(text[len(inserted) :])
    return await _held_by(window, node, value)


async def _enter_field(tab: Tab, field: Node) -> Aim:
    """A person presses a field to type in it, and some open their suggestions only then."""
    aim = await _aim(tab, field, "type")
    if aim.by_press:
        await _click(tab, aim)
        await tab.call(tab.frame_of(field.identity[0]), "typeInto", field.raw.key)
    return aim


async def _spread(tab: Tab, boxes: tuple[Node, ...], text: str) -> str:
    """Types a character into each box, and reads it at once: after the last, the app may send the code and clear it."""
    frame, kept = tab.frame_of(boxes[0].identity[0]), ""
    characters = "".join(filter(str.isalnum, text)) if len(text) > len(boxes) else text
    # What is left of an earlier code would shift, or send the new one too soon.
    for box in reversed(boxes):
        if box.raw.value or (not text and box is boxes[0]):
            await _aim(tab, box, "type")
            await tab.page.keyboard.press("Backspace")
    for box, character in zip(boxes, characters, strict=False):
        await _aim(tab, box, "type")
        await tab.page.keyboard.type(character)
        held = None
        with suppress(DocumentGone):
            held = await tab.call(frame, "heldBy", box.raw.key)
        kept += held or character * (box is boxes[-1])
    return text if kept == characters else kept


async def _replace_code(tab: Tab, editor: Node, text: str) -> None:
    await tab.page.keyboard.press("ControlOrMeta+a")
    if not text:
        await tab.page.keyboard.press("Delete")
    elif await tab.call(tab.frame_of(editor.identity[0]), "pasteInto", editor.raw.key, text):
        await tab.send("Input.insertText", {"text": text})


async def _held_by(window: Window, field: Node, value: str) -> str | None:
    kept: str | None = None
    with suppress(DocumentGone):
        kept = await window.tab.call(window.tab.frame_of(field.identity[0]), "heldBy", field.raw.key)
    return _as_kept(window, kept, value)


def _as_kept(window: Window, kept: str | None, value: str) -> str | None:
    if kept is not None and has_token(value) and window.redactor.text(kept) == kept:
        window.redactor.hide_altered(kept)
        # So few characters cannot be hidden wherever they stand.
        if kept.strip() and window.redactor.text(kept) == kept:
            return ALTERED
    return kept and window.redactor.text(kept)


async def _nudge(tab: Tab, node: Node, value: str) -> None:
    """One real step away and back: many sliders report a value only when a key or the pointer lets go."""
    frame = tab.frame_of(node.identity[0])
    await tab.page.keyboard.press("ArrowLeft")
    if read_amount(await tab.call(frame, "heldBy", node.raw.key) or "") == read_amount(value):
        await tab.page.keyboard.press("ArrowRight")
        await tab.page.keyboard.press("ArrowLeft")
    else:
        await tab.page.keyboard.press("ArrowRight")


async def _slide(tab: Tab, node: Node, wanted: str) -> None:
    """Moves a drawn slider or spin button by its arrow keys, until it is at the value or has passed it."""
    keys = [("ArrowUp", "ArrowDown")] + [("ArrowRight", "ArrowLeft")] * (node.role == "slider")
    frame, direction = tab.frame_of(node.identity[0]), ""
    await _aim(tab, node, "reach")
    await tab.call(frame, "takeKeys", node.raw.key)
    now, goal = read_amount(node.raw.value), read_amount(wanted)
    for _ in range(_MOST_SLIDER_KEYS):
        key = keys[-1][0 if now and goal and now.value < goal.value else 1]
        if direction and (not now or now == goal or key != direction):
            break
        await tab.page.keyboard.press(direction := key if now != goal else "Shift")
        before, now = now, read_amount(await tab.call(frame, "heldBy", node.raw.key) or "")
        if now == before:
            # One that stands upright may take only the other pair of keys.
            keys, direction = keys[:-1], ""
            if not keys or now == goal:
                break


async def _choose(tab: Tab, node: Node, label: str) -> None:
    at = next((at for at, option in enumerate(node.raw.options) if option.label == label), None)
    if at is not None and node.raw.options[at].disabled:
        raise Undeliverable(Delivery.DISABLED, f"its option “{label}” is disabled")
    await _aim(tab, node, "reach")
    if at is None or not await tab.call(tab.frame_of(node.identity[0]), "setValue", node.raw.key, at):
        raise Undeliverable(Delivery.GONE, f"it has no option “{label}”")


async def _drag(tab: Tab, node: Node, onto: Node) -> None:
    await _aim(tab, onto, "look")
    start, mouse = await _aim(tab, node, "point"), tab.page.mouse
    await mouse.move(start.x, start.y)
    await mouse.down()
    try:
        # Drag libraries begin only after the pointer has moved a little.
        await mouse.move(start.x + 8, start.y + 8, steps=2)
        end = await _aim(tab, onto, "drop")
        await mouse.move(end.x, end.y, steps=8)
        await mouse.move(end.x + 1, end.y)
    finally:
        await mouse.up()


async def _upload(window: Window, node: Node, file: Path) -> None:
    tab = window.tab
    frame = tab.frame_of(node.identity[0])
    if node.has(Flag.DISABLED):
        raise Undeliverable(Delivery.DISABLED)
    if node.raw.type == "file":
        await tab.call(frame, "takeKeys", 0)
        await tab.send(
            "DOM.setFileInputFiles", {"files": [str(file)], "objectId": await tab.handle(frame, node.raw.key)}
        )
    else:
        try:
            async with tab.page.expect_file_chooser(timeout=_CHOOSER_SECONDS * 1000) as chooser:
                await _click(tab, await _aim(tab, node, "point"))
            await (await chooser.value).set_files(file)
        except PlaywrightError:
            raise Undeliverable(Delivery.TIMED_OUT, "it opened no file chooser") from None
    window.reports.received = True
