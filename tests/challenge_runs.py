"""Hand-built runs of a challenge."""

from msgspec import structs
from signed_runs import record_of_saving

from proofpass.record.faults import Fault, FaultKind
from proofpass.record.remarks import Injected

NO_FAULT = Fault(FaultKind.NONE)
LOST = Fault(FaultKind.SWALLOWED_WRITE, 1, "POST /notes")
REFUSED = Fault(FaultKind.FAILED_WRITE, 1, "POST /notes")


def sabotaged(fault, shown="Saved", *, struck=True, **options):
    record = record_of_saving(shown, **options)
    record.events.insert(2, Injected(0, fault))
    if struck and fault != NO_FAULT:
        record.events.insert(-2, Injected(1, structs.replace(fault, struck=True)))
    return record
