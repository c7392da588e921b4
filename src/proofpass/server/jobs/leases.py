"""How workers know which of them are alive, and take back the jobs of those that are not."""

from collections.abc import Callable
from datetime import timedelta
from time import monotonic

from django.db.models.functions import Now

from proofpass.server.jobs import attempts
from proofpass.server.jobs.models import Job, Stage, Worker


class Lease:
    def __init__(self, name: str, seconds: float) -> None:
        self.name, self.seconds = name, seconds
        self._renewed = self._unbroken_since = float("-inf")

    def renew(self) -> None:
        asked = monotonic()
        times = {"seen_at": Now(), "lease_until": Now() + timedelta(seconds=self.seconds)}
        if not Worker.objects.filter(name=self.name).update(**times):
            Worker.objects.create(name=self.name, **times)
        if monotonic() - self._renewed > self.seconds / 2:
            self._unbroken_since = monotonic()
        self._renewed = asked

    def is_held(self) -> bool:
        """Counted from before the renewal was sent, so it ends here no later than the others see it end."""
        return monotonic() - self._renewed < self.seconds

    def may_judge_others(self) -> bool:
        """After the database was away, every lease looks lapsed. The others get time to renew theirs."""
        return self.is_held() and monotonic() - self._unbroken_since > self.seconds / 2

    def give_back(self) -> None:
        Worker.objects.filter(name=self.name).delete()


def take_back_lost_jobs(own_name: str, own_token: Callable[[], str]) -> None:
    taken = Job.objects.filter(stage=Stage.TAKEN)
    for job in taken.exclude(worker__in=Worker.alive().values("name")):
        attempts.lose(job, "its worker stopped answering")
    for job in taken.filter(worker=own_name):
        if job.token != own_token():
            attempts.lose(job, "its worker could not store the result")
    Worker.objects.filter(lease_until__lte=Now()).delete()
