"""Specs that live on the server."""

from django.db import models
from django.utils import timezone

from proofpass.server.core.models.projects import Project


class Scenario(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="scenarios")
    path = models.CharField(max_length=200)
    """Its file name, which with the case makes a test's key, as on the command line."""
    name = models.TextField()
    current = models.ForeignKey("ScenarioVersion", models.SET_NULL, null=True, related_name="+")
    archived = models.BooleanField(default=False)
    """Removed from the list. Its versions stay, since runs name them, and its file name is free for another."""

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("project", "path"), condition=models.Q(archived=False), name="one_scenario"
            ),
        )

    def __str__(self) -> str:
        return self.name


class ScenarioVersion(models.Model):
    """Never changed once it is saved."""

    scenario = models.ForeignKey(Scenario, models.CASCADE, related_name="versions")
    number = models.IntegerField()
    text = models.TextField()
    author = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("scenario", "number"), name="one_version"),)
