"""Gathers what one run may know: its own project's spec, files, secrets, model and domains, and nothing else."""

import os
from collections.abc import Mapping

from proofpass.pilot.model.providers import PROVIDERS
from proofpass.record.policy import Mode
from proofpass.server.core import issuer, lifecycle, vault
from proofpass.server.core.models import Project
from proofpass.server.jobs import domains, queueing
from proofpass.server.jobs.messages import Order
from proofpass.server.jobs.models import Job
from proofpass.server.jobs.shelves import open_shelf, with_logins
from proofpass.spec.model import Spec


def order_for(job: Job) -> Order:
    """Raises `NotStarted` where the spec can no longer be read, as after a secret was removed."""
    run, project = job.run, job.run.project
    with open_shelf(project, job.bundle) as shelf:
        spec = lifecycle.under_settings(run, queueing.spec_of(job, shelf))
        attachments, home = shelf.attachments(spec), shelf.home(spec)
    return Order(
        spec=spec,
        mode=Mode(run.mode),
        build=run.build,
        replay=job.replay,
        guard=domains.guard_for(project),
        files=attachments,
        home=home,
        signing_key=issuer.signing_key().private_bytes_raw(),
        model=project.model,
        model_settings=model_settings(project, os.environ),
    )


def model_settings(project: Project, environ: Mapping[str, str]) -> dict[str, str]:
    """The address and the key come both from the project or both from the instance, never one from each."""
    provider = PROVIDERS.get(project.model.partition(":")[0])
    if provider is None:
        return {}
    own = {provider.address_variable: project.model_url, provider.key_variable: vault.model_key_of(project)}
    return own if any(own.values()) else {name: environ.get(name, "") for name in own}


def has_final_step(spec: Spec) -> bool:
    return any(step.allow_final for each in with_logins(spec) for step in each.steps)
