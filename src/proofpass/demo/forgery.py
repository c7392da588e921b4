"""What someone who wanted a green build might do to a certificate."""

import base64
import json

from proofpass.record.events import Verdict


def edited_to_pass(certificate: bytes) -> bytes:
    """The same envelope and signature, round a statement that says `passed`."""
    envelope = json.loads(certificate)
    statement = json.loads(base64.b64decode(envelope["payload"]))
    statement["predicate"]["verdict"] = Verdict.PASSED
    envelope["payload"] = base64.b64encode(json.dumps(statement).encode()).decode()
    return json.dumps(envelope).encode()
