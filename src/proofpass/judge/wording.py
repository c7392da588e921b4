"""The word lists of `wording.toml`, ready for use."""

from proofpass.text.words import any_of, entries, load_word_lists

_LISTS = load_word_lists(__package__, "wording.toml")


def _set(name: str) -> frozenset[str]:
    return frozenset(entries(_LISTS[name]))


PART = _set("part")
HAS_EDGES = _set("has_edges")
ANY_ITEM = _set("any_item")
OPTION = _set("option")
SLIGHT = _set("slight")
NEGATION = _set("negation")
WENT_WELL = _set("went_well")
NUMBERS = {word: str(value) for value, word in enumerate(entries(_LISTS["numbers"]))}
NO_OBJECT = _set("no_object")
MOODS = {mood: any_of(listing) for mood, listing in _LISTS["moods"].items()}
KINDS_OF_THING = _set("kinds_of_thing")
CONTROLS = _set("controls")
COMMON_ROWS = _set("common_rows")
QUANTITIES = _set("quantities")
WEEKDAYS = _set("weekdays")
CODES = _set("codes")
DEDUCTIONS = _set("deductions")
YES = _set("yes")
NO = _set("no")
CHOSEN_MARKUP = _set("chosen_markup")
DONE_MARKUP = _set("done_markup")
NOT_YET = any_of(_LISTS["not_yet"])
PLAIN_SUCCESS = any_of(_LISTS["plain_success"])
SUCCESS_OR_REASON = any_of(_LISTS["success_or_reason"])
ASIDES = any_of(_LISTS["asides"])
ALIKE = {word: entries(group)[0] for group in _LISTS["alike"] for word in entries(group)}
REGIONS: dict[str, str] = {name: kind for kind, listing in _LISTS["regions"].items() for name in entries(listing)}
