"""What the workers keep beside a run, and what a project's browser may reach."""

from datetime import timedelta

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone as clock

from proofpass.server.core.models import Case, Project, Run, Scenario
from proofpass.server.jobs import timing
from proofpass.server.network import proofs
from proofpass.server.network.sites import Site, read_site

PROOF_LIFE = timedelta(days=3)
"""How long a proof outlasts checks that get no answer."""


class Bundle(models.Model):
    """Specs and files that came with one request, for its runs alone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="bundles")
    digest = models.CharField(max_length=64, db_index=True)
    """Of its names and contents, since one CI job after another sends the same."""
    size = models.IntegerField()
    used_at = models.DateTimeField(default=clock.now, db_index=True)


class BundleFile(models.Model):
    bundle = models.ForeignKey(Bundle, models.CASCADE, related_name="files", db_index=False)
    name = models.CharField(max_length=200)
    content = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("bundle", "name"), name="one_bundle_file"),)


class Stage(models.TextChoices):
    WAITING = "waiting"
    OFFERED = "offered"
    """It is on DBOS's queue."""
    TAKEN = "taken"
    DONE = "done"


class Job(models.Model):
    """Whoever changes a job and its run locks the job first."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="job")
    spec_path = models.CharField(max_length=200)
    bundle = models.ForeignKey(Bundle, models.CASCADE, null=True, related_name="jobs")
    project_file = models.CharField(max_length=200, default="")
    environment = models.TextField(default="")
    base_url = models.TextField(default="")
    """Only where the request chose one. The run has the one that applied."""
    call = models.CharField(max_length=16, default="")
    """The same for the jobs of one request."""
    sealed_variables = models.TextField()
    """Encrypted, since a variable may stand in for a secret."""
    replay = models.CharField(max_length=10)
    spec_version = models.CharField(max_length=64, default="")
    """As it was read. The run's comes from its record, where a password in the spec is hidden."""
    teaches = models.BooleanField(default=False)
    """It goes as `proofpass teach` does, and so may end in several runs."""
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.WAITING)
    turn = models.IntegerField(default=0)
    """Grows each time it goes back on the queue, so that an older offer cannot be taken."""
    attempts = models.IntegerField(default=0)
    token = models.CharField(max_length=32, default="")
    """Of the one attempt that may end it."""
    worker = models.CharField(max_length=100, default="")
    has_final_step = models.BooleanField(default=False)
    """Set before a browser starts on a spec that may pay or destroy."""

    class Meta:
        indexes = (models.Index(fields=("stage", "run"), name="jobs_by_stage"),)


class PendingPick(models.Model):
    """A person's pick for one of a test's steps, until a run has saved it for replay or refused it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="picks")
    json = models.TextField()
    """A `Picked`."""


class KeptOutline(models.Model):
    """The order of steps by which a test's picks are numbered."""

    case = models.OneToOneField(Case, models.CASCADE, primary_key=True)
    json = models.TextField()


class Worker(models.Model):
    name = models.CharField(max_length=100, primary_key=True)
    seen_at = models.DateTimeField()
    lease_until = models.DateTimeField()
    """By the database's clock, the only one that workers share."""

    @classmethod
    def alive(cls) -> "models.QuerySet[Worker]":
        return cls.objects.filter(lease_until__gt=Now())


class Schedule(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="schedules")
    scenario = models.ForeignKey(Scenario, models.CASCADE, null=True, related_name="schedules")
    """None for all of the project's."""
    cron = models.CharField(max_length=100)
    timezone = models.CharField(max_length=60)
    set_by = models.CharField(max_length=200)
    next_at = models.DateTimeField(db_index=True)
    problem = models.TextField(default="")
    """What could not be started the last time."""

    def __str__(self) -> str:
        return f"{self.scenario or 'all scenarios'}: {self.when}, {self.timezone}"

    @property
    def when(self) -> str:
        return timing.in_words(self.cron)


class Domain(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="domains")
    name = models.CharField(max_length=260)
    token = models.CharField(max_length=60, unique=True)
    method = models.CharField(max_length=10, default="")
    """How it is proven: `dns` or `file`. Empty if it is not."""
    proven_at = models.DateTimeField(null=True)
    checked_at = models.DateTimeField(null=True)
    check_at = models.DateTimeField(null=True, db_index=True)
    """None until it has been proven once."""
    problem = models.TextField(default="")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "name"), name="one_domain"),)

    @property
    def site(self) -> Site:
        return read_site(self.name)

    @property
    def is_verified(self) -> bool:
        return bool(self.method) and self.proven_at is not None and clock.now() - self.proven_at < PROOF_LIFE

    @property
    def txt_name(self) -> str:
        return proofs.txt_name(self.site)

    @property
    def file_url(self) -> str:
        return f"https://{self.name}{proofs.FILE_PATH}"


class AllowedRange(models.Model):
    """Private addresses that every project of the instance may reach."""

    text = models.CharField(max_length=60, unique=True)
    added_by = models.CharField(max_length=200)
    added_at = models.DateTimeField(default=clock.now)
