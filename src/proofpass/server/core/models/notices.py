"""Where a project's news goes, and what is yet to be sent there."""

from django.db import models
from django.utils import timezone

from proofpass.server.core.models.projects import Project
from proofpass.server.core.models.runs import new_public_id


class Webhook(models.Model):
    project = models.OneToOneField(Project, models.CASCADE, related_name="webhook")
    sealed_address = models.TextField()
    """Encrypted, since whoever has such an address can usually post to it."""
    host = models.TextField()
    sealed_secret = models.TextField()
    project_url = models.TextField()
    """For the links in messages. A worker does not know where people reach the server."""


class Notice(models.Model):
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="notices")
    public_id = models.CharField(max_length=20, default=new_public_id)
    headline = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)
    """None once it is delivered, or given up."""
    attempts = models.IntegerField(default=0)
    problem = models.TextField(default="")
    """Of the last attempt."""
