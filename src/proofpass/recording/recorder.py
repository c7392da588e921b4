"""Passes a person's input on to the page, and writes it down as steps.

Invariants:
- A step is worded on the page as it was before its input.
- A password becomes a secret before anything is made of the page that follows it.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from math import dist

from proofpass.browser.entries import entry_in
from proofpass.browser.errors import DocumentGone
from proofpass.browser.gestures import Button, Choice, Gesture, Key, Move, Text, Travel
from proofpass.browser.hitting import Hit, hit_at
from proofpass.browser.input import SET_BY_PICKER, Order
from proofpass.browser.witness import Witness
from proofpass.page.difference import held
from proofpass.page.passwords import takes_a_secret, takes_another_secret
from proofpass.page.snapshot import Flag, Look
from proofpass.page.tree import Node, Page
from proofpass.record.actions import Action, Answer, Dialog, Verb
from proofpass.recording import aiming
from proofpass.recording.offers import expectation_about
from proofpass.recording.steps import Doing, Recorded, as_a_choice, hovering, is_worth_a_step, step_for
from proofpass.recording.trying import Change
from proofpass.recording.variables import Variables
from proofpass.recording.wording import Input, wording_of
from proofpass.runner.observing import joined
from proofpass.spec.errors import SpecError
from proofpass.spec.writing import literal
from proofpass.text.passwords import is_plain

_SETTLE_SECONDS = 3.0
_SHORTEST_DRAG = 12
_LONGEST_TRAIL = 50
_LEAVING_KEYS = ("Tab", "Shift+Tab", "Escape")
_LIST_KEYS = ("ArrowDown", "ArrowUp")
_NOT_A_SECRET = (
    "The password is also what an earlier step types, so a run cannot keep it secret, and will be Incomplete. "
    "Use an account whose password is not its name."
)


@dataclass
class _Typing:
    """A field that is being given a value, key by key."""

    field: Node
    keys: str = ""
    """For a field that hands its text on, or goes away."""
    value: str = ""


class Recorder:
    """Call `take` for each gesture in turn, and `catch_up` whenever the person pauses."""

    def __init__(self, witness: Witness, values: Mapping[str, str], environ: Mapping[str, str]) -> None:
        self._witness, self._window = witness, witness.window
        self.variables = Variables(values, witness.window.redactor, environ)
        self.steps: list[Recorded] = []
        self.notice = ""
        """Why the last thing that the person did gave no step or no expectation."""
        self._doing: Doing | None = None
        self._earlier: list[Doing] = []
        self._typing: _Typing | None = None
        self._is_due = False
        self._pressed_at: Button | None = None
        self._trail: list[Hit] = []
        self._resting = witness.page
        self._entered: list[str] = []
        self._once_masked: set[tuple[str, int | str]] = set()
        self._writing = asyncio.Lock()

    @property
    def question(self) -> Dialog | None:
        """One that the page asked, and that was dismissed since the person had not answered it yet."""
        question = self._doing.question if self._doing and not self._is_due else None
        return question if question and not question.accepted else None

    async def take(self, gesture: Gesture, send: Callable[[], Awaitable[None]]) -> None:
        match gesture:
            case Move():
                await self._pass_over(gesture)
            case Button(down=True):
                await self._press(gesture)
            case Button():
                await self._release(gesture)
            case Text() | Key():
                await self._key(gesture)
            case Choice():
                page = await self._prepare()
                field = aiming.target_of(await self._hit(gesture), page)
                self._begin(Input(Verb.CHOOSE, page, field, gesture.label) if field else None)
            case Travel():
                self._begin(Input(Verb(gesture.way), await self._prepare()))
        await send()
        if self._doing and isinstance(gesture, Text | Key | Choice | Travel | Button):
            self._is_due = self._pressed_at is None

    async def catch_up(self) -> None:
        """Waits for the page to settle, and writes down what is not written yet. A password may still be unfinished."""
        if not (self._typing and self._is_for_a_secret(self._typing.field)):
            await self._write_down()

    async def finish(self) -> None:
        """Whatever comes next is a step of its own."""
        await self._write_down()
        self._typing = None

    async def agree(self, reply: str = "") -> None:
        """A dialog stops its page, so it was dismissed at once. The action that opened it is done again."""
        doing = self._doing
        if doing is None or self.question is None:
            return
        done = doing.input
        verb, value = (Verb.PRESS, "Enter") if doing.then_enter else (done.verb, done.value)
        node = self._witness.page.find(done.node.identity) if done.node else None
        if done.node and not node:
            self.notice = "The page has moved on. Tick “Accept confirmations”, and do it again."
            return
        order = Order(Action(verb, value=value, answer=Answer(True, reply)), node)
        doing.effect, doing.reply = (await self._witness.attempt(order, _SETTLE_SECONDS)).effect, reply
        self._is_due = True
        await self._write_down()

    async def expect_at(self, x: float, y: float) -> None:
        """Adds an expectation about what is at this point to the last step."""
        page, hit = await self._prepare(), await self._hit(Move(x, y))
        node, entered = hit.field_on(page) or hit.node_on(page), "\n".join(self._entered)
        change = (self.steps[-1].change if self.steps else None) or Change(page, page)
        sentence = await asyncio.to_thread(expectation_about, node, change, self.variables, entered) if node else ""
        if not sentence:
            self.notice = "No sentence about that is sure to hold after this step in another run."
            return
        self.steps += [] if self.steps else [Recorded()]
        self.steps[-1].expect += [] if sentence in self.steps[-1].expect else [sentence]

    def forget(self, step: Recorded) -> None:
        """The page stays as that step left it."""
        self.steps[:] = (each for each in self.steps if each is not step)
        if self._doing and self._doing.step is step:
            self._doing, self._earlier, self._typing = None, [], None

    def hidden(self, text: str) -> str:
        return self._window.redactor.text(text)

    async def _hit(self, at: Move | Button | Choice) -> Hit:
        with suppress(DocumentGone):
            return await hit_at(self._window.tab, at.x, at.y)
        return Hit()

    async def _pass_over(self, move: Move) -> None:
        if self._pressed_at is None and (hit := await self._hit(move)) not in self._trail[-1:]:
            self._trail = [*self._trail[-_LONGEST_TRAIL:], hit]

    async def _prepare(self) -> Page:
        """Ends what the person was doing, and returns the page for what they do next."""
        self.notice = self.notice if self.notice == _NOT_A_SECRET else ""
        await self.finish()
        self._pressed_at = None
        page = await self._witness.before_own_input()
        self._once_masked.update(*(_marks_of(field) for field in page.fields if field.raw.type == "password"))
        return page

    def _is_for_a_secret(self, field: Node) -> bool:
        """Also after a "Show" button has made a plain field of it."""
        return takes_a_secret(field) or not self._once_masked.isdisjoint(_marks_of(field))

    def _begin(self, done: Input | None) -> None:
        self._earlier = [*self._earlier[-1:], self._doing] if self._doing else []
        self._doing, self._trail = Doing(done) if done else None, []

    async def _press(self, press: Button) -> None:
        typed_in = self._typing.field if self._typing and self._typing.field.has(Flag.EDITABLE) else None
        if typed_in and typed_in.identity in (await self._hit(press)).identities:
            return
        page = await self._prepare()
        hit, last = await self._hit(press), self._doing
        node, self._pressed_at = aiming.target_of(hit, page), press
        if last and press.clicks == 2 and _begins_a_double_click(last, hit) and self._is_open(last):
            last.input = replace(last.input, verb=Verb.DOUBLE_CLICK)
        elif hit.opens_a_list or press.button == "middle":
            self._begin(None)
        elif node is None:
            self._begin(Input(Verb.CLICK, page))
        elif _takes_a_value_by_pointing(field := node.closest(lambda up: up.has(Flag.FIELD))) and field:
            self._begin(Input(_verb_of_entering(field), page, field))
            self._typing = _Typing(field)
        else:
            for opener in aiming.hovered_for(node, self._trail, self._resting):
                self.steps.append(hovering(opener, self.variables, "\n".join(self._entered)))
            self._begin(Input(Verb.RIGHT_CLICK if press.button == "right" else _verb_of_pressing(node), page, node))

    async def _release(self, release: Button) -> None:
        press, self._pressed_at, doing = self._pressed_at, None, self._doing
        if not (press and doing and doing.input.node) or self._typing:
            return
        if dist((press.x, press.y), (release.x, release.y)) >= _SHORTEST_DRAG:
            hit, page = await self._hit(release), doing.input.page
            onto = aiming.target_of(hit, page) or hit.node_on(page)
            if onto and not doing.input.node.contains(onto) and not doing.input.node.has(Flag.EDITABLE):
                doing.input = replace(doing.input, verb=Verb.DRAG, onto=onto)

    async def _key(self, gesture: Text | Key) -> None:
        key = gesture.key if isinstance(gesture, Key) else "Space" if gesture.text == " " else ""
        typing, last = self._typing, self._doing
        if typing and _edits(gesture, typing.field) and await self._is_still_in(typing.field):
            return _note_key(typing, gesture)
        page = await self._prepare()
        focused = aiming.focused_on(page)
        if focused and _edits(gesture, focused):
            self._begin_typing(Input(_verb_of_entering(focused), page, focused))
            self._typing = _Typing(focused)
            _note_key(self._typing, gesture)
        elif key == "Enter" and typing and last and last.input.verb is Verb.FILL and self._is_open(last):
            last.then_enter, last.midway = True, page
        elif focused and _is_pressed_by(key, focused):
            self._begin(Input(_verb_of_pressing(focused), page, focused))
        elif isinstance(gesture, Text) and (len(gesture.text) > 1 or any(map(takes_a_secret, page.fields))):
            # It may be a part of a password, in a field that could not be read.
            self._begin(None)
        else:
            control = focused if focused and _must_be_named(focused, key, last) else None
            pressed = gesture.text if isinstance(gesture, Text) and not key else key
            self._begin(Input(Verb.PRESS, page, control, pressed))
        return None

    def _begin_typing(self, done: Input) -> None:
        """The press that put the cursor in the field needs no step of its own."""
        last = self._doing
        self._begin(done)
        pressed = last.input.node if last and last.input.verb in (Verb.CLICK, Verb.DOUBLE_CLICK) else None
        is_same = pressed and pressed.has(Flag.EDITABLE) and done.page.find(pressed.identity) is done.node
        if last and is_same and self._is_open(last):
            self._doing = Doing(replace(done, page=last.input.page, node=pressed), step=last.step)
            self._earlier.pop()

    async def _is_still_in(self, field: Node) -> bool:
        return field.looks(Look.CHARACTER) or (await entry_in(self._window.tab, field)).has_focus

    def _is_open(self, doing: Doing) -> bool:
        """Whether its step may still take in more: it is the last, and the person has not added to it."""
        return doing.step is None or (self.steps[-1:] == [doing.step] and not doing.step.expect)

    async def _write_down(self) -> None:
        async with self._writing:
            doing, typing, witness = self._doing, self._typing, self._witness
            if doing is None or not self._is_due:
                return
            self._is_due = False
            if typing:
                await self._read_entry(doing, typing)
            await witness.after_own_input(_SETTLE_SECONDS, waits_for_a_reaction=doing.input.verb is Verb.CLICK)
            doing.effect, self._resting = joined(doing.effect, witness.effect()), witness.page
            if typing and not self._take_value(doing, typing):
                self._put(doing, None)
                return
            self._join_to_its_opening(doing)
            try:
                self._put(doing, await self._step_for(doing))
            except SpecError as error:
                self.notice = f"That was not recorded: {error.cause}."

    async def _step_for(self, doing: Doing) -> Recorded | None:
        witness, entered = self._witness, "\n".join(self._entered)
        if address := doing.effect.refused_address:
            raise SpecError(f"it leads to {address}, which is not among the spec's `allowed_origins`", "")
        is_on_nothing = doing.input.verb is Verb.CLICK and doing.input.node is None
        if is_on_nothing and (doing.effect.appeared or doing.effect.vanished):
            raise SpecError("the click changed the page, but is on nothing that a step can name", "")
        if is_on_nothing or not is_worth_a_step(doing, witness.page):
            return None
        return await asyncio.to_thread(step_for, doing, witness.page, witness.glimpses(), self.variables, entered)

    async def _read_entry(self, doing: Doing, typing: _Typing) -> None:
        field = typing.field
        value = "" if field.looks(Look.CHARACTER) else (await entry_in(self._window.tab, field)).value
        # The keys of half a date are no value.
        value = value or typing.keys * (field.raw.type not in SET_BY_PICKER)
        if value and self._is_for_a_secret(field):
            value = self._as_a_secret(value, "secret" if takes_another_secret(field) else "password")
            page = self._window.as_page(doing.input.page.snapshot)
            doing.input = replace(doing.input, page=page, node=page.find(field.identity))
        typing.value = self._window.redactor.text(value)

    def _as_a_secret(self, password: str, kind: str) -> str:
        token = self.variables.token_for(password, kind)
        if not is_plain(password):
            for step in self.steps:
                step.hide(literal(password), self.variables.written(token))
        elif password in self._entered:
            self.notice = _NOT_A_SECRET
        # The name that goes with it is on many a page, and is no work of the test.
        self._entered = []
        return token

    def _take_value(self, doing: Doing, typing: _Typing) -> bool:
        """Returns whether the field was given another value than it had."""
        field, value = typing.field, typing.value
        now = self._witness.page.find(field.identity)
        if field.raw.options:
            chosen = [each.label for each in (now or field).raw.options if each.selected]
            value = next((each.label for each in field.raw.options if each.label in chosen and not each.selected), "")
        elif typing.keys.endswith("\n") and not (now and now.raw.value):
            # Enter sent the text, as in a chat.
            value, doing.then_enter, self._typing = value.rstrip("\n"), True, None
        if field.has(Flag.EDITABLE):
            self._entered = [*(each for each in self._entered if each != doing.input.value), value]
        doing.input = replace(doing.input, value=value)
        return bool(value) if field.raw.options else value != held(field)

    def _join_to_its_opening(self, doing: Doing) -> None:
        """What the person typed to narrow the list goes too, since the pilot types for itself."""
        is_narrowed = [each.input.verb for each in self._earlier[-2:]] == [Verb.CLICK, Verb.FILL]
        before = self._earlier[-1 - is_narrowed :]
        steps = [each.step for each in before if each.step]
        is_untouched = self.steps[len(self.steps) - len(steps) :] == steps and not any(each.expect for each in steps)
        choice = as_a_choice(before[0].input, doing.input, self._witness.page) if before and is_untouched else None
        if choice and wording_of(choice, self.variables, "").is_sure:
            del self.steps[len(self.steps) - len(steps) :]
            doing.input, doing.midway, self._earlier = choice, doing.input.page, []

    def _put(self, doing: Doing, step: Recorded | None) -> None:
        """In the place of the one that it had."""
        at = self.steps.index(doing.step) if doing.step in self.steps and doing.step else len(self.steps)
        if step and doing.step:
            step.expect = [each for each in doing.step.expect if each in step.offers]
        self.steps[at : at + 1], doing.step = [step] if step else [], step


def _marks_of(field: Node) -> set[tuple[str, int | str]]:
    """By its name too, since an app may put another element in its place."""
    document, name = field.identity[0], field.raw.name
    return {field.identity, (document, name)} if name else {field.identity}


def _begins_a_double_click(last: Doing, hit: Hit) -> bool:
    """Two quick presses on a button that answered the first are two clicks."""
    node = last.input.node
    if node is None or last.input.verb is not Verb.CLICK or node.identity not in hit.identities:
        return False
    return node.role != "button" or last.step is None or last.step.changed_nothing


def _verb_of_pressing(node: Node) -> Verb:
    if not (node.has(Flag.CHECKABLE) and node.has(Flag.FIELD)):
        return Verb.CLICK
    return Verb.UNTICK if node.has(Flag.CHECKED) and node.role != "radio" else Verb.TICK


def _verb_of_entering(field: Node) -> Verb:
    return Verb.CHOOSE if field.raw.options else Verb.FILL


def _takes_a_value_by_pointing(field: Node | None) -> bool:
    return field is not None and (field.tag == "select" or field.role == "slider")


def _must_be_named(focused: Node, key: str, last: Doing | None) -> bool:
    """A Tab, or a click into a field, moves the focus and leaves no step. A run would press the key elsewhere."""
    if last and last.step is None:
        return True
    is_in_hand = last and last.input.node and last.input.node.identity == focused.identity
    return focused.has(Flag.EDITABLE) and key == "Enter" and not is_in_hand


def _is_pressed_by(key: str, control: Node) -> bool:
    if control.has(Flag.FIELD):
        return key == "Space" and control.has(Flag.CHECKABLE)
    return key == "Enter" or (key == "Space" and control.role != "link")


def _edits(gesture: Text | Key, field: Node) -> bool:
    """Whether the key is a part of giving the field its value."""
    if not (field.has(Flag.EDITABLE) or _takes_a_value_by_pointing(field)):
        return False
    if isinstance(gesture, Text):
        return True
    is_one_line = field.tag in ("input", "select")
    if gesture.key in _LIST_KEYS and field.tag == "input":
        return field.role in ("spinbutton", "slider")
    return gesture.key not in _LEAVING_KEYS and not (
        gesture.key.endswith("Enter") and (is_one_line or "Control" in gesture.key)
    )


def _note_key(typing: _Typing, gesture: Text | Key) -> None:
    if isinstance(gesture, Text):
        typing.keys += gesture.text
    elif gesture.key.endswith("Enter"):
        typing.keys += "\n"
    else:
        typing.keys = typing.keys[:-1] if gesture.key == "Backspace" else ""
