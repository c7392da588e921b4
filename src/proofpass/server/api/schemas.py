"""What the API takes and gives. Within version 1, members are added and never changed or removed."""

from datetime import datetime
from typing import Annotated, Any, Literal, Self

from ninja import Field, Schema
from pydantic import BaseModel, ConfigDict, StringConstraints

from proofpass.record.events import Verdict
from proofpass.record.policy import Mode
from proofpass.server.core.models import Run, Status

# PostgreSQL cannot hold a null character.
Text = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Line = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f]*$", max_length=2000)]
RAW_BODY: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}
}


class _Request(BaseModel):
    # A misspelt member would otherwise start runs that nobody asked for.
    model_config = ConfigDict(extra="forbid", val_json_bytes="base64")


class ProjectOut(Schema):
    name: str
    slug: str
    mode: Mode
    workers: int = Field(description="How many of the server's workers are alive.")
    keys: list[str] = Field(description="The public keys, as PEM, that the server has signed with. Newest first.")


class ScenarioIn(_Request):
    text: Text


class ScenarioOut(Schema):
    path: str
    name: str
    version: int


class FileOut(Schema):
    name: str
    size: int


class SpecIn(_Request):
    path: Line = Field(description="One of `files`, or else a scenario of the project.")
    cases: list[Text] | None = Field(None, description="Which of the file's tests. Default: all.")
    project_file: Line | None = Field(None, description="Default: the nearest proofpass.yaml. Empty for none.")


class RunsIn(_Request):
    specs: list[SpecIn] | None = Field(None, max_length=5000, description="Default: all of the project's scenarios.")
    files: dict[str, bytes] = Field({}, max_length=5000, description="For these runs alone: path to base64.")
    build: Line = ""
    base_url: Line = ""
    environment: Line = ""
    variables: dict[Line, Annotated[Text, StringConstraints(max_length=10_000)]] = Field({}, max_length=100)
    replay: Literal["learn", "frozen", "off"] = "learn"
    repeat: int = Field(1, ge=1, le=1000)


class RunOut(Schema):
    id: str
    key: str = Field(description="The test: its spec's path, and its case if the file has several.")
    name: str
    state: Literal["queued", "running", "finished", "cancelled"]
    steps: int
    steps_done: int
    build: str
    mode: Mode
    verdict: Verdict | None
    claimed: Verdict | None
    shadow: Verdict | None = Field(description="The verdict that the evidence supports. Gate on this.")
    confidence: float | None
    stopped_at: int | None
    gates: list[str]
    environment: list[str]
    flaky: bool
    seconds: float | None
    problem: str = Field(description="Why it finished with no certificate.")
    has_certificate: bool
    created_at: datetime
    finished_at: datetime | None
    page: str = Field(description="The path of its page on the server.")

    @classmethod
    def of(cls, run: Run, slug: str) -> Self:
        own: dict[str, Any] = {
            "id": run.public_id,
            "key": run.case.key,
            "name": run.case.name,
            "state": run.status if run.is_open or run.status == Status.CANCELLED else "finished",
            "has_certificate": run.record_digest is not None,
            "page": f"/p/{slug}/runs/{run.public_id}/",
            **{name: getattr(run, name) or None for name in ("verdict", "claimed", "shadow")},
        }
        return cls(**{name: own[name] if name in own else getattr(run, name) for name in cls.model_fields})


class RunsOut(Schema):
    runs: list[RunOut]


class RunsQuery(Schema):
    id: list[Line] = Field([], max_length=100, description="Only these runs.")
    build: Line | None = None
    before: Line | None = Field(None, description="The id of the last run of the page before.")
    limit: int = Field(100, ge=1, le=100)
