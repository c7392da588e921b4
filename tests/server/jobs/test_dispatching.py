import logging
import queue
import threading

from server_runs import queued

from proofpass.server.jobs.dispatching import dispatching
from proofpass.server.jobs.leases import Lease
from proofpass.server.jobs.models import Job, Stage


def test_an_offer_that_nobody_will_take_is_made_again(transactional_db, project, database_url):
    # DBOS keeps its log handler, whose stream an earlier test's capture may have closed.
    logging.getLogger("dbos").handlers.clear()
    run, offers, released = queued(project), queue.Queue(), threading.Event()
    lease = Lease("one", 600)
    lease.renew()

    def dequeue_and_stall(*offer):
        offers.put(offer)
        released.wait(120)

    def renewed_turn():
        dispatcher.renew_dead_offers()
        dispatcher.offer_waiting()
        return Job.objects.get().turn

    with dispatching(database_url, lease.name, dequeue_and_stall) as dispatcher:
        # As if DBOS's own tables had been lost.
        Job.objects.update(stage=Stage.OFFERED)
        assert renewed_turn() == 1
        assert offers.get(timeout=120) == (run.pk, 1)
        assert renewed_turn() == 1

        lease.give_back()
        assert renewed_turn() == 2
        released.set()
        assert offers.get(timeout=120) == (run.pk, 2)
        dispatcher.forget_ended()
