"""The part of the lexicon by which expected results are read."""

from enum import StrEnum, auto

from proofpass.language.lexicon import LEXICON

WORDS = LEXICON.section("claims")
ADVERBS = WORDS.words("adverbs")
COMPLEMENTS = WORDS.phrases("complements")
CONDITIONS = WORDS.phrases("conditions")
DIRECTIONS = WORDS.phrases("directions")
JUDGING = WORDS.phrases("judging")
KINDS = WORDS.phrases("kinds")
LINKS = WORDS.phrases("links")
NEGATIONS = WORDS.phrases("negations")
PRONOUNS = WORDS.words("pronouns")
WITH_A_DOER = WORDS.words("with_a_doer")
OF_A_STATUS = WORDS.words("of_a_status")
PLACINGS = WORDS.phrases("placings")
STAYING = ("remain", "remains", "stay", "stays")
RELATIONS = WORDS.phrases("relations")


class Kind(StrEnum):
    """What sort of thing a noun says that something is."""

    UNSAID = ""
    PAGE = auto()
    FORM = auto()
    DIALOG = auto()
    MESSAGE = auto()
    ERROR = auto()
    SUCCESS = auto()
    FIELD = auto()
    BUTTON = auto()
    LINK = auto()
    CHECKBOX = auto()
    TAB = auto()
    OPTION = auto()
    MENU = auto()
    LIST = auto()
    ROW = auto()
    COLUMN = auto()
    HEADING = auto()
    PART = auto()
    TEXT = auto()
    MARK = auto()
    URL = auto()
    TITLE = auto()


MESSAGES = (Kind.MESSAGE, Kind.ERROR, Kind.SUCCESS)
CONTROLS = (Kind.FIELD, Kind.BUTTON, Kind.LINK, Kind.CHECKBOX, Kind.TAB)
CONTAINERS = (Kind.FORM, Kind.DIALOG, Kind.MENU, Kind.LIST, Kind.PART)
