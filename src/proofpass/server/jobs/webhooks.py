"""Keeps a project's webhook, and delivers its notices by the one way out, signed as Standard Webhooks describes."""

import asyncio
import base64
import hmac
import secrets
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

import httpx
from django.db.models import Min
from django.utils import timezone

from proofpass.server.core import vault
from proofpass.server.core.models import Notice, Project, Webhook
from proofpass.server.jobs.domains import guard_for
from proofpass.server.network.proxy import Guard, open_proxy

PAUSES = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 30, 120))
"""Between attempts."""
KEPT = 20
_SECONDS = 10
_SECRET_PREFIX = "whsec_"


@dataclass(frozen=True)
class _Miss:
    why: str
    may_pass: bool


def set_webhook(project: Project, address: str, project_url: str) -> str:
    """Gives its new signing secret. What is still waiting goes to the new address."""
    secret, owner = _SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode(), str(project.pk)
    sealed = {"sealed_address": vault.seal(address, owner), "sealed_secret": vault.seal(secret, owner)}
    Webhook.objects.update_or_create(
        project=project, defaults={**sealed, "host": urlsplit(address).netloc, "project_url": project_url}
    )
    return secret


def deliver_due() -> None:
    """Each webhook's oldest alone, so that a recovery never overtakes its regression, and Slack's rate is kept."""
    oldest = Notice.objects.exclude(due_at=None).values("webhook").annotate(first=Min("id")).values("first")
    due = Notice.objects.filter(pk__in=oldest, due_at__lte=timezone.now())
    for notice in due.select_related("webhook").order_by("id"):
        own, attempts = Notice.objects.filter(pk=notice.pk), notice.attempts + 1
        # Put off first, so that no other worker sends it now, and one does if this worker dies.
        again = timezone.now() + PAUSES[min(attempts, len(PAUSES)) - 1]
        if own.filter(attempts=notice.attempts).update(attempts=attempts, due_at=again):
            miss = _deliver(notice)
            is_over = miss is None or not miss.may_pass or attempts > len(PAUSES)
            own.update(problem=miss.why if miss else "", due_at=None if is_over else again)
            ended = Notice.objects.filter(webhook=notice.webhook_id, due_at=None)
            ended.filter(pk__in=list(ended.order_by("-id").values_list("pk", flat=True)[KEPT:])).delete()


def _deliver(notice: Notice) -> _Miss | None:
    webhook, body, now = notice.webhook, notice.body.encode(), str(int(timezone.now().timestamp()))
    owner = str(webhook.project_id)
    key = base64.b64decode(vault.unseal(webhook.sealed_secret, owner).removeprefix(_SECRET_PREFIX))
    signature = hmac.digest(key, f"{notice.public_id}.{now}.".encode() + body, "sha256")
    headers = {
        "content-type": "application/json",
        "webhook-id": notice.public_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    return asyncio.run(_post(vault.unseal(webhook.sealed_address, owner), headers, body, guard_for(None)))


async def _post(address: str, headers: dict[str, str], body: bytes, guard: Guard) -> _Miss | None:
    """It follows no redirect. Neither the address nor the answer is repeated, since members read why it failed."""
    try:
        async with open_proxy() as proxy, httpx.AsyncClient(proxy=proxy.url, timeout=None) as client:
            with proxy.guarding(guard):
                sending = client.stream("POST", address, headers=headers, content=body)
                async with asyncio.timeout(_SECONDS), sending as response:
                    status = response.status_code
    except (httpx.InvalidURL, UnicodeError):
        return _Miss("The address cannot be used", may_pass=False)
    except (httpx.HTTPError, OSError):
        return _Miss(guard.refusal() or "No answer came, or its TLS certificate is not trusted", not guard.refusal())
    if httpx.codes.is_success(status):
        return None
    return _Miss(f"It answered {status}", status >= 500 or status in (408, 429))
