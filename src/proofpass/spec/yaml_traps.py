"""The places where YAML would silently change what a person wrote."""

import itertools
import re

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode

from proofpass.spec.errors import SpecError

QUOTE_IT = 'Put the whole text in quotes, like "Total: $1,200".'
_COMMENT = re.compile(r"([ \t]+)(#.*)")
_COMMENT_FOR_A_VALUE = re.compile(r" *: +(#\S.*|# +\d.*)")
_WRAPPED_NUMBER = re.compile(r" *\n( *)(#\d.*)")
# After one space, these go on with the text, as in `Order # 5` and `Order # is required`.
_GOES_ON = re.compile(r"#(?:\S|\s*$|\s+(?:\S*\d|\$|[a-z]*:\s*$|(?:is|was|has|must|of|in|into|field|box|and|to)\b))")
_COLON = re.compile(" *:")
_HASHTAG = re.compile(r"#[^\s#]")
# A line that was commented out begins with `-` or with a key.
_WRAPPED_HASHTAG = re.compile(r" *\n( *)(#(?![\w-]+:)[^\s#-].*)")
_KEYS_WITHOUT_WORDS = ("url", "css", "testid", "role", "count", "status", "request")
_SWALLOWED_LINE = re.compile(r"\n[^\S\n]*(- .*)")
_ESCAPE = re.compile(r"(?<!\w)[A-Za-z]:\\[^\\]|\\.")
_UNMEANT_ESCAPES = "abefv0NLP"


def refuse_changed_text(node: Node, text: str, under: tuple[str, ...]) -> None:
    """`under` are the keys that lead to the node."""
    start, end, line = node.start_mark.index, node.end_mark.index, node.start_mark.line + 1
    style = getattr(node, "style", None)
    if node.anchor and f"*{node.anchor}" not in text:
        raise SpecError(f"YAML would drop `&{node.anchor}`", QUOTE_IT, line)
    if style == '"':
        _refuse_escapes(text[start:end], line)
    elif style in ("|", ">") and not node.value:
        raise SpecError(f"YAML reads `{text[start:end].strip()}` as the start of a block", QUOTE_IT, line)
    elif not style and node.value:
        _refuse_comment(node, text, _is_wording(node.value, under))
        _refuse_wrapped_comment(node, text)
        if swallowed := _SWALLOWED_LINE.search(text, start, end):
            cause = f"`{swallowed[1].strip()}` is indented too far, so YAML joins it to the line above"
            line = text.count("\n", 0, swallowed.start(1)) + 1
            raise SpecError(cause, "Line its `-` up with the other entries of its list.", line)


def _refuse_escapes(written: str, line: int) -> None:
    for escape in _ESCAPE.findall(written):
        if escape[1] in _UNMEANT_ESCAPES or (escape[1] == ":" and escape[0] != "\\" and escape[0].isupper()):
            cause = f"between double quotes, YAML turns `{escape[-2:]}` into another character"
            raise SpecError(cause, "Use single quotes, or double the backslash.", line)


def _is_wording(value: str, under: tuple[str, ...]) -> bool:
    """Whether it is an expected text, which may go on in any way, and would pass more easily for being cut."""
    if not under or under[-1] in _KEYS_WITHOUT_WORDS or value.lower() in ("true", "false"):
        return False
    return "expect" in under


def _refuse_comment(node: Node, text: str, is_wording: bool) -> None:
    if comment := _COMMENT.match(text, node.end_mark.index):
        goes_on = comment[1] == " " and (is_wording or _GOES_ON.match(comment[2]))
        if goes_on or _HASHTAG.match(comment[2]) or _leaves_a_quote_open(node.value):
            raise _cut_by_comment(comment[2], node.end_mark.line + 1)


def _refuse_wrapped_comment(node: Node, text: str) -> None:
    before = text[node.start_mark.index - node.start_mark.column : node.start_mark.index]
    key = before.lstrip(" -")
    indent = len(before) - len(key)
    # In line with a key, `#5` is still text, and `#note` is a comment on the next key.
    for pattern, least in ((_WRAPPED_NUMBER, max(indent, 1)), (_WRAPPED_HASHTAG, indent + bool(key))):
        if (wrapped := pattern.match(text, node.end_mark.index)) and len(wrapped[1]) >= least:
            raise _cut_by_comment(wrapped[2], node.end_mark.line + 2)


def _leaves_a_quote_open(value: str) -> bool:
    straight = re.sub(r'(?<=\d)"(?=\s|$)', "", value) if value.count('"') == 1 else value
    return straight.count('"') % 2 == 1 or value.count("“") > value.count("”") + value.count("„")


def _cut_by_comment(comment: str, line: int) -> SpecError:
    advice = f"{QUOTE_IT} For a comment, write two spaces, `#` and a space."
    return SpecError(f"YAML reads `{comment.strip()}` as a comment and would drop it", advice, line)


def refuse_commented_value(key: Node, text: str) -> None:
    if cut := _COMMENT_FOR_A_VALUE.match(text, key.end_mark.index):
        raise _cut_by_comment(cut[1], key.start_mark.line + 1)


def refuse_cut_by_comma(node: Node, text: str) -> None:
    """Between `[…]` and `{…}`, a comma ends a text that is not in quotes."""
    if not getattr(node, "flow_style", False):
        return
    is_mapping = isinstance(node, MappingNode)
    for earlier, later in itertools.pairwise(node.value):
        before, after = (earlier[1], later[0]) if is_mapping else (earlier, later)
        if not (_is_plain(before) and _is_plain(after)):
            continue
        in_a_number = re.fullmatch(r"\d,\d", text[before.end_mark.index - 1 : after.start_mark.index + 1])
        no_colon = is_mapping and not _COLON.match(text, after.end_mark.index)
        if in_a_number or (no_colon and ":" not in after.value) or _leaves_a_quote_open(before.value):
            raise SpecError(f"a comma cut `{after.value}` off the value before it", QUOTE_IT, after.start_mark.line + 1)


def _is_plain(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value != ""
