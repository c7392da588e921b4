"""Makes a step of what a person did, once the page has answered it."""

from dataclasses import dataclass, field, replace

from proofpass.judge.gates.execution import changed_something
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.pilot import guards, targets
from proofpass.pilot.builtin.widgets.lists import is_custom_list, offered
from proofpass.pilot.finality.wording import is_final_question
from proofpass.pilot.replay.files import SavedAction
from proofpass.record.actions import Action, Answer, Delivery, Dialog, Effect, Verb
from proofpass.record.events import Acted
from proofpass.recording.offers import offers_for
from proofpass.recording.trying import Change
from proofpass.recording.variables import Variables
from proofpass.recording.wording import Input, wording_of
from proofpass.spec.editing import NewStep
from proofpass.spec.steps import quoted
from proofpass.text.folding import quote, tidy


@dataclass(eq=False)
class Recorded:
    """A step that is not in the spec yet. With no words, it only expects."""

    words: str = ""
    expect: list[str] = field(default_factory=list)
    offers: list[str] = field(default_factory=list)
    why_final: str = ""
    """Why it gets `allow_final`."""
    binding: tuple[SavedAction, ...] = ()
    """What the person did, where the built-in pilot is sure of no words for it."""
    changed_nothing: bool = False
    change: Change | None = field(default=None, repr=False)

    def hide(self, password: str, variable: str) -> None:
        """The person had typed it into another field by mistake."""
        if password in self.words:
            self.words, self.binding = self.words.replace(password, variable), ()
        for sentences in (self.expect, self.offers):
            sentences[:] = (each for each in sentences if password not in each)

    @property
    def for_the_spec(self) -> NewStep:
        return NewStep(self.words, expect=tuple(self.expect), allow_final=bool(self.why_final))


@dataclass(eq=False)
class Doing:
    """What the person is doing, or last did."""

    input: Input
    then_enter: bool = False
    midway: Page | None = None
    """Before the last of its actions, where it has several."""
    reply: str = ""
    """What the person gave to a prompt."""
    effect: Effect = Effect()  # noqa: RUF009
    step: Recorded | None = None

    @property
    def question(self) -> Dialog | None:
        """The last confirmation or prompt that it opened."""
        return next((each for each in reversed(self.effect.dialogs) if each.kind in ("confirm", "prompt")), None)


def is_worth_a_step(doing: Doing, after: Page) -> bool:
    """A press on a button is, even if nothing came of it. One that only moved the cursor is not."""
    done, effect = doing.input, doing.effect
    if done.verb is Verb.FILL:
        return True
    if done.node and done.verb is Verb.CHOOSE and not done.node.raw.options:
        return doing.midway is not None
    if done.node and done.node.has(Flag.EDITABLE) and done.verb is not Verb.PRESS:
        return bool(effect.appeared)
    is_a_button = done.node and done.node.role in ("button", "link", "tab", "menuitem") and done.verb is Verb.CLICK
    return bool(is_a_button) or changed_something(effect, after.url)


def as_a_choice(opening: Input, press: Input, after: Page) -> Input | None:
    """A press on a drawn list, and then on one of its options, which closed it."""
    opener, option = opening.node, press.node
    if not (opener and option and opening.verb is press.verb is Verb.CLICK):
        return None
    labels = [tidy(each.text) for each in offered(press.page, opening.page)]
    is_one_option = option.role == "option" and "\n" not in option.text and labels.count(tidy(option.text)) == 1
    is_done = opener.has(Flag.FIELD) and is_custom_list(opener) and not _is_shown(option, after)
    return replace(opening, verb=Verb.CHOOSE, value=tidy(option.text)) if is_one_option and is_done else None


def _is_shown(node: Node, page: Page) -> bool:
    now = page.find(node.identity)
    return now is not None and not now.has(Flag.CONCEALED)


def step_for(doing: Doing, after: Page, glimpses: list[Page], variables: Variables, entered: str) -> Recorded:
    """Raises `SpecError` for a text that a step cannot quote."""
    done = doing.input
    wording = wording_of(done, variables, entered)
    words = wording.words + " and press Enter" * doing.then_enter + _answering(doing, variables)
    actions = _actions(doing, variables.plain(words))
    acts = [
        Acted(1, action, Delivery.DELIVERED, doing.effect if action is actions[-1] else Effect()) for action in actions
    ]
    change = Change(done.page, after, words, tuple(acts), tuple(glimpses), doing.midway)
    return Recorded(
        words,
        offers=offers_for(change, variables, entered),
        why_final=_why_final(doing, actions),
        binding=() if wording.is_sure else _saved(actions, done.node),
        changed_nothing=done.verb is Verb.CLICK and not changed_something(doing.effect, after.url),
        change=change,
    )


def hovering(node: Node, variables: Variables, entered: str) -> Recorded:
    wording = wording_of(Input(Verb.HOVER, node.page, node), variables, entered)
    action = Action(Verb.HOVER, targets.describe(node, variables.plain(wording.words)))
    return Recorded(wording.words, binding=() if wording.is_sure else _saved((action,), node))


def _saved(actions: tuple[Action, ...], node: Node | None) -> tuple[SavedAction, ...]:
    twins = targets.twins(actions[0].target, node.page) if node and actions[0].target else []
    place = (twins.index(node), len(twins)) if node and node in twins and len(twins) > 1 else None
    return tuple(SavedAction(1, action, None if at else place) for at, action in enumerate(actions))


def _answering(doing: Doing, variables: Variables) -> str:
    if doing.question is None:
        return ""
    if not doing.question.accepted:
        return " and dismiss the dialog"
    if doing.reply:
        return f" and answer the prompt with {quoted(variables.written(doing.reply))}"
    return " and accept the confirmation"


def _actions(doing: Doing, words: str) -> tuple[Action, ...]:
    done = doing.input
    target, onto = (targets.describe(node, words) if node else None for node in (done.node, done.onto))
    answer = Answer(doing.question.accepted, doing.reply) if doing.question else None
    first = Action(done.verb, target, done.value, onto, None if doing.then_enter else answer)
    return (first, Action(Verb.PRESS, value="Enter", answer=answer)) if doing.then_enter else (first,)


def _why_final(doing: Doing, actions: tuple[Action, ...]) -> str:
    question, done = doing.question, doing.input
    if question and question.accepted and is_final_question(question.message):
        return f"it agrees to {quote(question.message)}"
    finals = (guards.final_control(action.verb, action.value, done.node, done.page) for action in actions)
    return str(next(filter(None, finals), ""))
