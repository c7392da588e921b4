"""Claims and checks a project's domains, and keeps the instance's allow-list."""

import asyncio
import os
import secrets
from datetime import timedelta

from django.utils import timezone

from proofpass.server.configuration import instance
from proofpass.server.core.models import InstanceValue, Project
from proofpass.server.jobs.models import AllowedRange, Domain
from proofpass.server.network import resolving
from proofpass.server.network.addresses import LOOPBACK, read_allowance
from proofpass.server.network.proofs import Method, look_for
from proofpass.server.network.proxy import Guard
from proofpass.server.network.sites import Proven, read_site

CHECK_EVERY = timedelta(hours=6)
MOST_DOMAINS = 50
_SINGLE_USER = "single user"


def claim(project: Project, text: str) -> Domain:
    """The token is random and belongs to this row, so it proves nothing for another project or domain."""
    name = str(read_site(text))
    if project.domains.exclude(name=name).count() >= MOST_DOMAINS:
        raise ValueError(f"A project may have {MOST_DOMAINS} domains. A TXT record covers every name below its own.")
    return project.domains.get_or_create(name=name, defaults={"token": f"proofpass={secrets.token_hex(20)}"})[0]


def check(domain: Domain, by: str = "") -> Domain:
    """A proof that is gone ends at once. One that could not be looked for lasts for `PROOF_LIFE`."""
    search, now = asyncio.run(look_for(domain.token, domain.site, guard_for(None))), timezone.now()
    was_proven = bool(domain.method)
    if search.found:
        domain.method, domain.proven_at, domain.problem = search.found.value, now, ""
    else:
        domain.problem = f"No proof was found: {', and '.join(miss.why for miss in search.misses.values())}."
        if domain.method and (search.misses[Method(domain.method)].certain or not domain.is_verified):
            domain.method = ""
    domain.checked_at, domain.check_at = now, domain.proven_at and now + CHECK_EVERY
    # An update, so that a domain that was removed meanwhile stays removed.
    changed = ("method", "proven_at", "problem", "checked_at", "check_at")
    is_kept = Domain.objects.filter(pk=domain.pk).update(**{name: getattr(domain, name) for name in changed})
    if is_kept and bool(domain.method) != was_proven:
        gained = f"Verified {domain.name}, by its {'DNS record' if domain.method == Method.DNS else 'file'}"
        lost = f"{domain.name} is no longer verified. {domain.problem}"
        domain.project.log("domains", lost if was_proven else gained, by)
    return domain


def check_next_due() -> None:
    now = timezone.now()
    due = Domain.objects.filter(check_at__lte=now)
    domain = due.order_by("check_at", "id").first()
    if domain and due.filter(pk=domain.pk).update(check_at=now + timedelta(minutes=5)):
        check(domain)


def allow(text: str, *, by: str) -> AllowedRange:
    """For the instance's admin alone. Raises `ValueError`."""
    return AllowedRange.objects.get_or_create(text=str(read_allowance(text)), defaults={"added_by": by})[0]


def note_how_served() -> None:
    """At each start of the server. Only it knows whether others can reach it, and so whether runs get loopback."""
    InstanceValue.objects.update_or_create(name=_SINGLE_USER, defaults={"value": str(instance().is_single_user)})


def guard_for(project: Project | None) -> Guard:
    listed = [read_allowance(text) for text in AllowedRange.objects.values_list("text", flat=True)]
    is_single_user = InstanceValue.objects.filter(name=_SINGLE_USER, value=str(True)).exists()
    proven = list(project.domains.exclude(method="")) if project else []
    # After the server has been off for days, its first run must not be refused for want of a check.
    current = [domain for domain in proven if domain.is_verified or _renewed(domain)]
    return Guard(
        resolving.read_resolver(os.environ.get(resolving.VARIABLE, "")),
        (*listed, *(LOOPBACK if is_single_user else ())),
        [Proven(domain.site, domain.method == Method.DNS) for domain in current],
    )


def _renewed(domain: Domain) -> bool:
    is_due = domain.checked_at is None or timezone.now() - domain.checked_at > CHECK_EVERY
    return is_due and check(domain).is_verified
