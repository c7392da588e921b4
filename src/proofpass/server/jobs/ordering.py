"""Gathers what one run may know: its own project's spec, files, secrets, model and domains, and nothing else."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace

from proofpass.pilot.model.providers import PROVIDERS
from proofpass.record.policy import Mode
from proofpass.record.redaction import Redactor
from proofpass.server.core import issuer, lifecycle, vault
from proofpass.server.core.models import Project
from proofpass.server.jobs import bindings, domains, queueing, renumbering
from proofpass.server.jobs.messages import Order
from proofpass.server.jobs.models import Job
from proofpass.server.jobs.shelves import each_changed, open_shelf, with_logins
from proofpass.server.network.proxy import Guard
from proofpass.spec.model import Spec
from proofpass.spec.variables import expand, fresh_uid, resolve
from proofpass.text.addresses import origin_of

# An HTTP client may read a host with escapes in it as another.
_PLAIN_ORIGIN = re.compile(r"https?://[\w.:\[\]-]+")


def order_for(job: Job) -> Order:
    """Raises `NotStarted` where the spec can no longer be read, as after a secret was removed."""
    run, project, learns = job.run, job.run.project, bindings.are_kept_for(job)
    with open_shelf(project, job.bundle) as shelf:
        spec = lifecycle.under_settings(run, queueing.spec_of(job, shelf))
        if learns:
            renumbering.renumber(run.case, spec)
        attachments, home = shelf.attachments(spec), shelf.home(spec, whole=job.teaches)
    guard = domains.guard_for(project)
    return Order(
        spec=each_changed(spec, lambda each: _with_checked_mailpit(each, guard)),
        mode=Mode(run.mode),
        build=run.build,
        call=job.call,
        replay=job.replay,
        guard=guard,
        files=attachments,
        home=home,
        signing_key=issuer.signing_key().private_bytes_raw(),
        model=project.model,
        model_settings=model_settings(project, os.environ),
        picks=tuple(bindings.picks_of(run.case)) if learns else (),
        teaches=job.teaches,
    )


def _with_checked_mailpit(spec: Spec, guard: Guard) -> Spec:
    """Mailpit can be sent secrets, so it is held to the rule for pages. The run gets the address that was checked."""
    address = ""
    if spec.settings.mailpit and any(step.mail for step in spec.steps):
        address = expand(spec.settings.mailpit, resolve(spec.variables, fresh_uid()))
        origin = origin_of(Redactor(spec.secrets).reveal(address))
        if not (_PLAIN_ORIGIN.fullmatch(origin) and guard.may_open(origin)):
            # The address stays unsaid, since it may hold a password.
            raise queueing.NotStarted(
                "`mailpit` in the project file is neither at a verified domain of this project "
                "nor on the server's allow-list. Verify its domain, or ask the server's admin to list its address."
            )
    return replace(spec, settings=replace(spec.settings, mailpit=address.replace("${", "$${")))


def model_settings(project: Project, environ: Mapping[str, str]) -> dict[str, str]:
    """The address and the key come both from the project or both from the instance, never one from each."""
    provider = PROVIDERS.get(project.model.partition(":")[0])
    if provider is None:
        return {}
    own = {provider.address_variable: project.model_url, provider.key_variable: vault.model_key_of(project)}
    return own if any(own.values()) else {name: environ.get(name, "") for name in own}


def has_final_step(spec: Spec) -> bool:
    return any(step.allow_final for each in with_logins(spec) for step in each.steps)
