"""Reads the tests of a YAML file: one for each document, and for each of its data rows."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from proofpass.spec import document, flows, layers, rows, scalars
from proofpass.spec.document import Item
from proofpass.spec.drafts import Draft, LoginName
from proofpass.spec.errors import SpecError, at_line, nearest
from proofpass.spec.model import Spec
from proofpass.spec.project import Project
from proofpass.spec.selection import tag_of
from proofpass.spec.sources import Sources

KEYS = (
    *("version", "name", "feature", "tags", "url", "login", "users", "data", "setup", "steps", "teardown"),
    *layers.SPEC_KEYS,
)
_NEVER_EMPTY = ("name", "url", "steps", "data", "login")


def read_drafts(text: str, path: Path, project: Project, sources: Sources) -> Iterator[Draft]:
    roots = document.parse_all(text)
    if len(roots) == 1 and flows.is_flow(roots[0], path):
        flows.read_flow(text, path)
        return
    lines: dict[str, int] = {}
    for position, root in enumerate(roots, 1):
        top = document.sections(root, "the spec", KEYS, _NEVER_EMPTY)
        with at_line(root.line):
            draft = _draft(top, Spec(path, text, path.stem, "", "", ()), project, sources)
        if len(roots) > 1:
            name = draft.spec.name if "name" in top else f"{path.stem} {position}"
            if lines.setdefault(name, root.line) != root.line:
                advice = f"Give each a name of its own. The other is on line {lines[name]}."
                raise SpecError(f"two tests in the file are called `{name}`", advice, root.line)
            draft = replace(draft, spec=replace(draft.spec, name=name, case=name))
        yield from rows.each_row(draft, top["data"], sources) if "data" in top else [draft]


def _draft(top: Mapping[str, Item], blank: Spec, project: Project, sources: Sources) -> Draft:
    if "url" not in top:
        raise SpecError("the spec has no `url`", "Add `url: /shop`. If the file is a flow, add `params: []`.")
    if "steps" not in top:
        raise SpecError("the spec has no `steps`", "Add `steps:` and a list of `- Click Save`.")
    layer = project.layer.under(top, blank.path)
    lists = flows.StepLists(blank.path, sources, layer, project.phrases)
    setup, steps, teardown = (lists.read(top[key], key) if key in top else [] for key in ("setup", "steps", "teardown"))
    teardown = [replace(each, step=replace(each.step, teardown=True)) for each in teardown]
    placed = (*setup, *flows.numbered(steps), *teardown)
    users = dict(_users(top["users"])) if "users" in top else {}
    require_users(placed, users)
    spec = replace(
        blank,
        name=scalars.words(top["name"], "name") if "name" in top else blank.name,
        url=top["url"].text("`url`"),
        steps=flows.as_run(placed),
        feature=scalars.words(top["feature"], "feature") if "feature" in top else "",
        tags=_tags(top["tags"]) if "tags" in top else (),
        included=lists.included,
    )
    layer = layer.declaring(lists.arguments)
    return Draft(spec, placed, project, layer, top["url"].line, _login(top), users, tuple(lists.flows))


def require_users(placed: Iterable[flows.Placed], users: Collection[str]) -> None:
    for each in (each for each in placed if each.step.user and each.step.user not in users):
        advice = nearest(each.step.user, users) if users else f"Add `users: [{each.step.user}]` to the spec."
        raise SpecError(f"there is no user `{each.step.user}`", advice, each.use_line or each.step.line)


def _tags(item: Item) -> tuple[str, ...]:
    written = (word for text in scalars.texts(item, "tags") for word in text.replace(",", " ").split())
    return tuple(dict.fromkeys(map(tag_of, written)))


def _login(keys: Mapping[str, Item]) -> LoginName | None:
    return LoginName(scalars.words(keys["login"], "login"), keys["login"].line) if "login" in keys else None


def _users(section: Item) -> Iterator[tuple[str, LoginName | None]]:
    if not section.is_mapping:
        yield from ((scalars.name(name, "user", section.line), None) for name in scalars.texts(section, "users"))
        return
    for name, item in section.entries("`users`").items():
        keys = item.entries(f"user `{name}`", ("login",)) if item.content else {}
        yield scalars.name(name, "user", item.line), _login(keys)
