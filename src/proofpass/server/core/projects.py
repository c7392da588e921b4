"""Makes projects, and registers the keys that they trust."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify

from proofpass.certificate.keys import key_id, public_pem, read_public_key
from proofpass.server.core.models import Project, ProjectKey, Role


@transaction.atomic
def create_project(name: str, admin: User | None) -> Project:
    slug = slugify(name)[:50].strip("-") or "project"
    if Project.objects.filter(slug=slug).exists():
        slug += f"-{secrets.token_hex(3)}"
    project = Project.objects.create(slug=slug, name=name)
    if admin:
        project.memberships.create(user=admin, role=Role.ADMIN)
    return project


def register_key(project: Project, name: str, pem: bytes) -> ProjectKey:
    """Raises `UnusableKey`."""
    key = read_public_key(pem)
    return project.keys.get_or_create(key_id=key_id(key), defaults={"name": name, "public_pem": public_pem(key)})[0]
