"""Runs, and what is worked out from them as they arrive, so that no page has to read them all."""

import secrets
from datetime import datetime

from django.db import models
from django.utils import timezone

from proofpass.server.core.models.projects import Project
from proofpass.server.core.models.scenarios import Scenario, ScenarioVersion


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    CANCELLED = "cancelled"
    PASSED = "passed"
    DISPUTED = "disputed"
    """Passed in Report only, though the evidence does not support it."""
    FAILED = "failed"
    INCOMPLETE = "incomplete"


OPEN = (Status.QUEUED, Status.RUNNING)


class Source(models.TextChoices):
    SERVER = "server"
    PUSHED = "pushed"
    IMPORTED = "imported"


def new_public_id() -> str:
    return secrets.token_hex(10)


class Case(models.Model):
    """One test, across its versions."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="cases")
    scenario = models.ForeignKey(Scenario, models.CASCADE, null=True, related_name="cases")
    """None for a test that lives elsewhere."""
    retired = models.BooleanField(default=False)
    """Its scenario no longer has it, or somebody said that it is gone."""
    digest = models.CharField(max_length=64)
    """Of the scenario and the key, which may be too long for an index."""
    key = models.TextField()
    path = models.TextField()
    name = models.TextField()
    feature = models.TextField(default="")
    tags = models.JSONField(default=list)
    recent = models.JSONField(default=list)
    """Its latest finished runs, oldest first, as its card shows them."""
    status = models.CharField(max_length=10, default="")
    """Of the latest of those; empty before the first."""
    steps = models.IntegerField(default=0)
    version = models.ForeignKey(ScenarioVersion, models.SET_NULL, null=True, related_name="+")
    """Which the latest run was of."""
    standing = models.CharField(max_length=30, default="")
    flaky = models.BooleanField(default=False)
    """Whether any of those is, or the test possibly is."""
    flakiness = models.TextField(default="")
    regressed = models.JSONField(default=dict)
    """For each set of inputs with a regression that is not over: its digest, and the version of the spec."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "digest"), name="one_case"),)

    @property
    def is_gone(self) -> bool:
        return self.retired or bool(self.scenario and self.scenario.archived)

    @property
    def is_outdated(self) -> bool:
        """Whether its scenario was edited after the version that last ran."""
        return bool(self.scenario and self.version_id and self.version_id != self.scenario.current_id)


class Run(models.Model):
    """From the queue to its end. Once it has ended, only `flaky` changes."""

    public_id = models.CharField(max_length=20, unique=True, default=new_public_id)
    project = models.ForeignKey(Project, models.CASCADE, related_name="runs", db_index=False)
    case = models.ForeignKey(Case, models.CASCADE, related_name="runs", db_index=False)
    status = models.CharField(max_length=10, choices=Status)
    source = models.CharField(max_length=10, choices=Source)
    requested_by = models.CharField(max_length=200, default="")
    created_at = models.DateTimeField(default=timezone.now)
    """When it was queued; for a run from elsewhere, when it began."""
    finished_at = models.DateTimeField(null=True)

    version = models.ForeignKey(ScenarioVersion, models.SET_NULL, null=True, related_name="runs")
    case_name = models.TextField(default="")
    """Which of the scenario's tests it is: `Spec.case`."""
    base_url = models.TextField(default="")
    build = models.CharField(max_length=200, default="")
    mode = models.CharField(max_length=12)
    floor = models.FloatField(null=True)
    oracles = models.JSONField(default=dict)

    steps = models.IntegerField(default=0)
    steps_done = models.IntegerField(default=0)
    verdict = models.CharField(max_length=10, default="")
    claimed = models.CharField(max_length=10, default="")
    shadow = models.CharField(max_length=10, default="")
    confidence = models.FloatField(null=True)
    stopped_at = models.IntegerField(null=True)
    gates = models.JSONField(default=list)
    environment = models.JSONField(default=list)
    """The kinds of test-environment problem."""
    problem = models.TextField(default="")
    """Why it ended with no certificate."""
    seconds = models.FloatField(null=True)
    flaky = models.BooleanField(default=False)
    spec_version = models.CharField(max_length=64, default="")
    record_id = models.CharField(max_length=200, default="")
    """The id that the runner gave it, which under a home is its folder."""
    record_digest = models.CharField(max_length=64, null=True)
    """The head of its record's chain; None where it has no certificate."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "record_digest"), name="one_run_a_record"),)
        indexes = (
            models.Index(fields=("project", "created_at", "id"), name="runs_in_order"),
            models.Index(fields=("project", "status", "created_at", "id"), name="runs_by_status"),
            models.Index(fields=("project", "build", "created_at", "id"), name="runs_by_build"),
            models.Index(fields=("project", "created_at", "id"), condition=models.Q(flaky=True), name="flaky_runs"),
            models.Index(fields=("case", "created_at", "id"), name="runs_by_case"),
        )

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def seen_at(self) -> datetime:
        """When it met the app. A server's run may have waited for long."""
        return self.finished_at if self.source == Source.SERVER and self.finished_at else self.created_at


class Certificate(models.Model):
    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="certificate")
    content = models.BinaryField()
    key_id = models.CharField(max_length=64)
    public_pem = models.TextField()
    """The key that it was verified with, which the project may since have removed."""


class Past(models.Model):
    """What flakiness and issues need of a run."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="past")
    json = models.TextField()
    """A `PastRun`. As text, since PostgreSQL's JSON refuses some of what a page can say."""


class RunGate(models.Model):
    """It repeats the run's project and time, so that one index lists a gate's runs in order."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    created_at = models.DateTimeField()
    run = models.ForeignKey(Run, models.CASCADE, related_name="fired", db_index=False)
    gate = models.CharField(max_length=80)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("run", "gate"), name="one_firing"),)
        indexes = (models.Index(fields=("project", "gate", "created_at", "run"), name="runs_by_gate"),)


class Tally(models.Model):
    """How many of a day's runs had a status, or set off a gate."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="tallies", db_index=False)
    day = models.DateField()
    status = models.CharField(max_length=10, default="")
    gate = models.CharField(max_length=80, default="")
    count = models.IntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "day", "status", "gate"), name="one_tally"),)


class Issue(models.Model):
    """Runs that went wrong for one cause."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="issues")
    signature = models.CharField(max_length=64)
    kind = models.CharField(max_length=40, default="")
    title = models.TextField()
    diagnosis = models.TextField()
    """The latest run's `Diagnosis`, as JSON."""
    first_seen = models.DateTimeField()
    last_seen = models.DateTimeField()
    count = models.IntegerField(default=0)
    resolved_at = models.DateTimeField(null=True)
    resolved_by = models.CharField(max_length=200, default="")
    """Empty where it was closed because every test that met it is gone."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "signature"), name="one_issue"),)
        indexes = (models.Index(fields=("project", "resolved_at", "last_seen"), name="issues_in_order"),)


class Occurrence(models.Model):
    issue = models.ForeignKey(Issue, models.CASCADE, related_name="occurrences", db_index=False)
    run = models.ForeignKey(Run, models.CASCADE, related_name="occurrences")
    created_at = models.DateTimeField()
    """The run's."""

    class Meta:
        indexes = (models.Index(fields=("issue", "created_at", "run"), name="runs_by_issue"),)


class Label(models.Model):
    """A person's word on whether a run's verdict was right."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="label")
    answer = models.CharField(max_length=10)
    json = models.TextField()
    """What calibration needs of it."""
    by = models.CharField(max_length=200)
    at = models.DateTimeField(auto_now=True)
