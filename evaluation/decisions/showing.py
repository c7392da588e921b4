"""A page as a person sees it, for a labeller. It uses none of the product's ways of naming or finding a control."""

from collections.abc import Iterator

from evaluation.decisions.pages import numbered
from proofpass.page.snapshot import Flag
from proofpass.page.tree import Node, Page
from proofpass.text.folding import shorten, tidy

_REGIONS = frozenset(
    {"banner", "navigation", "complementary", "main", "contentinfo", "dialog", "alertdialog", "menu", "menubar"}
    | {"toolbar", "tablist", "table", "grid", "treegrid", "tree", "listbox", "form", "alert"}
)
_ROWS = ("row", "listitem", "article")
_STATES = {
    Flag.CONCEALED: "HIDDEN",
    Flag.BLOCKED: "BEHIND-DIALOG",
    Flag.DISABLED: "disabled",
    Flag.CHECKED: "ticked",
    Flag.SELECTED: "selected",
    Flag.EXPANDED: "expanded",
    Flag.COLLAPSED: "collapsed",
    Flag.POPUP: "opens-menu",
    Flag.FOCUSED: "focused",
    Flag.SUBMITS: "submits",
}
_MOST_OPTIONS, _LONGEST_TEXT = 8, 110


def _facts(node: Node) -> Iterator[str]:
    raw = node.raw
    yield node.role or ("field" if node.has(Flag.FIELD) else "clickable")
    if raw.type not in ("", "text", "submit", "button", node.role):
        yield f"type={raw.type}"
    told = {"label": raw.name, "placeholder": raw.placeholder, "tooltip": raw.tooltip, "value": raw.value}
    yield from (f'{what}="{shorten(text, 60)}"' for what, text in told.items() if text and text != node.text)
    if raw.options:
        yield f"options({len(raw.options)})=" + "|".join(
            shorten(each.label, 30) for each in raw.options[:_MOST_OPTIONS]
        )
    if not node.has(Flag.FIELD) and not any(map(str.isalnum, node.doubtful_text)):
        marks = (f"{part.raw.ids} {part.raw.classes} {part.raw.name * (part is not node)}" for part in node.subtree())
        yield f'icon="{shorten(tidy(" ".join(reversed(list(marks)))), 70)}"'
    yield from (word for flag, word in _STATES.items() if node.has(flag))
    if raw.box and not node.has(Flag.CONCEALED):
        yield f"@{raw.box[0]},{raw.box[1]}"


def _pieces(node: Node, numbers: dict[int, int], *, in_control: bool = False) -> Iterator[str]:
    if not node.tag:
        gap = " / " if in_control and node.raw.gap == "\n" else node.raw.gap.replace("\t", " | ")
        yield gap + shorten(node.raw.text, _LONGEST_TEXT)
        return
    number = numbers.get(node.index)
    region = "form" if node.tag == "form" else node.role if node.role in _REGIONS else ""
    region = "" if number or not node.children else region or "floating" * node.has(Flag.FLOATING)
    region = "" if region == "form" and node.size < 8 else region
    if region:
        yield f"\n<{region}{f' {node.raw.name}' * bool(node.raw.name)}>\n"
    if not in_control and (node.role in _ROWS or node.role == "heading"):
        yield "\n# " if node.role == "heading" else "\n- "
    if number:
        yield f" [{number} {' '.join(_facts(node))}"
    is_small = in_control or (number is not None and node.size < 30)
    inner = "".join(piece for child in node.children for piece in _pieces(child, numbers, in_control=is_small))
    yield f": {inner.strip().strip('/| ')}" if number and inner.strip() else inner
    if number:
        yield "]"
    if region:
        yield f"\n</{region}>\n"


def lines(page: Page) -> Iterator[str]:
    yield f"title: {page.title}"
    numbers = {node.index: number for number, node in numbered(page).items()}
    bullet = ""
    for line in filter(None, map(tidy, "".join(_pieces(page.root, numbers)).splitlines())):
        if line in ("-", "#"):
            bullet = f"{line} "
        else:
            yield bullet + line
            bullet = ""
