"""What belongs to the server as a whole."""

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone


class InstanceValue(models.Model):
    name = models.CharField(max_length=40, primary_key=True)
    value = models.TextField()


class IssuerKey(models.Model):
    """The newest signs. A retired one keeps only its public half, so that its certificates still verify."""

    key_id = models.CharField(max_length=64, unique=True)
    public_pem = models.TextField()
    sealed = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)


class FailedSignIn(models.Model):
    account = models.CharField(max_length=64, db_index=True)
    """A keyed digest of the name, since people type passwords there by mistake."""
    address = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)


class PasswordLink(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()


class Submission(models.Model):
    """A form that was sent, so that it is not carried out again."""

    digest = models.CharField(max_length=64, primary_key=True)
    led_to = models.TextField(default="")
    """Empty while it is being carried out."""
    at = models.DateTimeField(default=timezone.now, db_index=True)


class HeldRecord(models.Model):
    """A run that the server held while its key was in use. It outlives the run, whose certificate may be kept."""

    digest = models.CharField(max_length=64, primary_key=True)
