"""What a pilot can do to a page, and what the browser saw come of it."""

from enum import StrEnum

from msgspec import Struct

MOST_REQUESTS = 60
"""An effect with this many requests may have left some out."""
LONGEST_ADDRESS = 500
PAGE_WAS_LEFT = "the page was left"
CALLED_OFF = "net::ERR_ABORTED"
ACCEPTED = 202
WHOLE_PAGE = "<!doctype html>"
"""Stands for a page that came where data was due, as from a sign-in wall or a catch-all route."""


class Verb(StrEnum):
    CLICK = "click"
    DOUBLE_CLICK = "double-click"
    RIGHT_CLICK = "right-click"
    FILL = "fill"
    PRESS = "press"
    CHOOSE = "choose"
    TICK = "tick"
    UNTICK = "untick"
    HOVER = "hover"
    FOCUS = "focus"
    SCROLL = "scroll"
    DRAG = "drag"
    UPLOAD = "upload"
    RELOAD = "reload"
    BACK = "back"
    FORWARD = "forward"
    CLOSE_TAB = "close tab"
    SWITCH_TAB = "switch tab"
    WAIT = "wait"
    GOTO = "goto"
    """The runner's alone: a pilot cannot open an address."""


class Target(Struct, frozen=True, omit_defaults=True):
    """A control, described well enough to read in a report and to find again."""

    role: str
    name: str = ""
    row: str = ""
    """What names the row or card that it is in."""
    section: str = ""
    ids: str = ""
    classes: str = ""
    href: str = ""
    type: str = ""
    card: str = ""
    """Outside any row: the title of its slide or card, or the text beside it by which the step speaks of it."""
    icon: str = ""
    """The markup of its picture, where it has no words."""
    in_dialog: bool = False

    def __str__(self) -> str:
        named = f"{self.role} “{self.name}”" if self.name else self.role
        return f"{named} in “{self.row}”" if self.row and self.row != self.name else named


class Answer(Struct, frozen=True, omit_defaults=True):
    """How to answer a confirmation or a prompt that an action opens."""

    accept: bool
    text: str = ""


class Action(Struct, frozen=True, omit_defaults=True):
    verb: Verb
    target: Target | None = None
    value: str = ""
    """The text, key, option, file, direction or address."""
    onto: Target | None = None
    answer: Answer | None = None
    incidental: bool = False
    """Done on the way to what the step asks, like dismissing a banner. It proves nothing by itself."""

    def __str__(self) -> str:
        parts = [self.verb.value, str(self.target or "")]
        if self.value or self.verb is Verb.FILL:
            parts.append(f"{'with ' if self.target else ''}“{self.value}”")
        if self.onto:
            parts.append(f"onto {self.onto}")
        return " ".join(filter(None, parts))


class Delivery(StrEnum):
    """How an action ended."""

    DELIVERED = "delivered"
    ALREADY_SO = "already so"
    NOT_RECEIVED = "not received"
    COVERED = "covered"
    DISABLED = "disabled"
    GONE = "gone"
    TIMED_OUT = "timed out"
    LOAD_FAILED = "load failed"

    @property
    def arrived(self) -> bool:
        return self in (Delivery.DELIVERED, Delivery.ALREADY_SO)


class Origin(StrEnum):
    """What set off a request or an error."""

    ACTION = "action"
    LOAD = "load"
    BACKGROUND = "background"


class Member(Struct, frozen=True, array_like=True):
    """A number in a JSON reply, whose key the page also uses."""

    key: str
    value: str
    owner: str = ""
    """In a list of records: the text of its record that the page shows."""


class Sign(Struct, frozen=True, order=True, omit_defaults=True):
    """Something in an answer that tells of trouble."""

    firm: bool
    """It can hardly mean anything else."""
    state: str = ""
    """Its words as written, where they may be the new state of a record: a claim that was rejected."""


class Trait(StrEnum):
    """What a request's address says of it."""

    TRACKER = "tracker"
    """Its host is named like an analytics service."""
    ANALYTICS = "analytics"
    MAYBE_ANALYTICS = "maybe analytics"
    SIDE = "side"
    """It notes a view, a visit or the like."""
    ASKS = "asks"
    """A POST that only asks, like `/validate`."""
    SAVES = "saves"
    """A GET with a verb like `/save`."""
    NAMED = "named"
    """The step speaks of what its path names."""
    WHO_AM_I = "who am I"
    """It asks who is signed in."""
    SENT_TO_SIGN_IN = "sent to sign in"


class Request(Struct, frozen=True, omit_defaults=True):
    """A document, script-made request or socket message. No header and no sent body is kept."""

    id: int
    """A request that outlasts an action is recorded again, under the same id, when it ends."""
    method: str
    url: str
    kind: str
    """document, fetch, beacon or socket; resource for a picture or a script that an expectation asks about."""
    origin: Origin = Origin.ACTION
    writes: bool = False
    retry_of: int = 0
    """The first write that had the same method, address and body, but for counters and times, and had ended."""
    status: int = 0
    failure: str = ""
    redirect: str = ""
    pending: bool = False
    reply: str | None = None
    """What tells of trouble in the answer to a write. Empty where nothing does; None where it could not be read."""
    members: tuple[Member, ...] = ()
    """Never all of a reply, so nothing follows from what is missing here."""
    step: int = 0
    """The position of the step that set off a write, which may be an earlier one than records it."""
    has_input: bool = False
    """It carries a value that the test entered."""
    routine: bool = False
    """The page sends this write whatever the test does, or it has turned out only to read."""
    unheeded: bool = False
    """The page never read the status or the body that tells of the failure."""
    kept_back: bool = False
    """A service worker answered this write in the server's place, and did not send it."""
    traits: tuple[Trait, ...] = ()
    signs: tuple[Sign, ...] = ()
    """Of trouble in its reply or its redirect. A status of 400 or more needs none."""


class PageError(Struct, frozen=True, omit_defaults=True):
    message: str
    thrown: bool
    """An uncaught exception, as against a line written to the console."""
    origin: Origin = Origin.ACTION
    source: str = ""
    step: int = 0
    """The position of the earlier step whose timer threw it."""


class Dialog(Struct, frozen=True, omit_defaults=True):
    kind: str
    message: str
    accepted: bool
    foreseen: bool = True
    """False for a question that the step did not say how to answer."""


class Download(Struct, frozen=True, omit_defaults=True):
    name: str
    size: int = 0
    text: str | None = None
    """None where it is not text, or where no check asks for it."""
    cut: bool = False
    """`text` is only its first lines."""
    failure: str = ""


class Copy(Struct, frozen=True, omit_defaults=True):
    """What was put on the run's clipboard."""

    text: str | None = None
    """None where no check asks for it."""
    has_more: bool = False
    """`text` is only its start, or it is no plain text."""


class FieldChange(Struct, frozen=True, omit_defaults=True):
    name: str
    before: str
    after: str


class LateChange(Struct, frozen=True, omit_defaults=True):
    """Text that a timer of an earlier action changed."""

    step: int
    """The position of the step that set the timer."""
    appeared: tuple[str, ...] = ()
    vanished: tuple[str, ...] = ()
    switched: bool = False
    """It ticked or unticked something."""


class Effect(Struct, frozen=True, omit_defaults=True):
    """What changed after an action. Clocks and other restless parts are left out."""

    appeared: tuple[str, ...] = ()
    vanished: tuple[str, ...] = ()
    address: str = ""
    new_document: bool = False
    fields: tuple[FieldChange, ...] = ()
    other: tuple[str, ...] = ()
    """Changes that have no text: order, state, style, scroll, storage, tab, download, clipboard."""
    requests: tuple[Request, ...] = ()
    errors: tuple[PageError, ...] = ()
    dialogs: tuple[Dialog, ...] = ()
    refused_address: str = ""
    """A navigation outside the spec's origins, which was stopped."""
    downloads: tuple[Download, ...] = ()
    unheard: bool = False
    """The page drew nothing and set no timer while it handled the press."""
    late_changes: tuple[LateChange, ...] = ()
    copied: Copy | None = None
