"""A project, its people, and what its runs may draw on."""

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from proofpass.record.policy import Mode


class Role(models.TextChoices):
    ADMIN = "admin"
    MEMBER = "member"


class Project(models.Model):
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)
    base_url = models.TextField(default="")
    mode = models.CharField(max_length=12, default=Mode.REPORT_ONLY.value)
    floor = models.FloatField(null=True)
    """None for the floor of the calibration."""
    oracles = models.JSONField(default=dict)
    model = models.CharField(max_length=200, default="")
    """PROVIDER:NAME; empty for none."""
    model_url = models.TextField(default="")
    sealed_model_key = models.TextField(default="")
    keep_days = models.IntegerField(null=True)
    """How long its runs are kept; None for good."""

    def log(self, section: str, what: str, who: str = "") -> None:
        self.changes.create(section=section, what=what, who=who or "the server")


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "user"), name="one_membership"),)


class Change(models.Model):
    """One line of a project's log of settings."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="changes")
    section = models.CharField(max_length=20)
    what = models.TextField()
    who = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)


class Invitation(models.Model):
    """A link that works once. With no project, it makes the first admin of the instance."""

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    digest = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=10, choices=Role)
    note = models.CharField(max_length=100, default="")
    invited_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()


class ApiToken(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12)
    created_by = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)


class Secret(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="secrets")
    name = models.CharField(max_length=100)
    sealed = models.TextField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "name"), name="one_secret"),)


class ProjectKey(models.Model):
    """A public key whose certificates the project takes in."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="keys")
    name = models.CharField(max_length=100)
    key_id = models.CharField(max_length=64)
    public_pem = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "key_id"), name="one_project_key"),)


class Upload(models.Model):
    """A file that specs may name: something to attach, a data file or a flow."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=200)
    content = models.BinaryField()
    size = models.IntegerField()
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "name"), name="one_upload"),)


class StoredFile(models.Model):
    """What a local home keeps between runs: replay files, approved pictures and the calibration."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="stored_files")
    path = models.CharField(max_length=500)
    """Relative to a home, with forward slashes."""
    content = models.BinaryField()
    updated_at = models.DateTimeField(auto_now=True)
    seen_at = models.DateTimeField(null=True)
    """Of a baseline: the time of the run that it was approved from."""

    class Meta:
        constraints = (models.UniqueConstraint(fields=("project", "path"), name="one_stored_file"),)
