"""The part of the lexicon by which a claim finds its subject."""

from proofpass.language.lexicon import LEXICON
from proofpass.text.words import any_of

_WORDS = LEXICON.section("subjects")
PART = _WORDS.words("part")
HAS_EDGES = _WORDS.words("has_edges")
ANY_ITEM = _WORDS.words("any_item")
OPTION = _WORDS.words("option")
SLIGHT = _WORDS.words("slight")
NEGATION = _WORDS.words("negation")
NO_OBJECT = _WORDS.words("no_object")
CONTROLS = _WORDS.words("controls")
COMMON_ROWS = _WORDS.words("common_rows")
QUANTITIES = _WORDS.words("quantities")
CODES = _WORDS.words("codes")
WHOLE = _WORDS.words("whole")
NAMING_LABELS = _WORDS.words("naming_labels")
FILLERS = _WORDS.words("fillers")
AFTER_A_COUNT = _WORDS.words("after_a_count")
DOINGS = _WORDS.words("doings")
ASIDES = any_of(", ".join(_WORDS.words("asides")))
ALIKE = {word: group[0] for group in _WORDS.groups("alike") for word in group}
MOODS = {mood: any_of(", ".join(signs)) for mood, signs in _WORDS.table("moods").items()}
DEEDS = dict(_WORDS.phrases("deeds"))
REGIONS = dict(_WORDS.phrases("regions"))
CONTENT = _WORDS.words("content")
BLANKS = _WORDS.words("blanks")
UNAVAILABLE = any_of(", ".join(_WORDS.words("unavailable")))
OTHER_TIMES = _WORDS.words("other_times")
BADGES = _WORDS.words("badges")
ALL_ENTERED = _WORDS.words("all_entered")
LAYOUT = _WORDS.words("layout")
