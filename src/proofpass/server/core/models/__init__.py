"""The tables. Nearly every row belongs to one project, and is only ever looked up through it."""

from proofpass.server.core.models.instance import FailedSignIn, InstanceValue, IssuerKey, PasswordLink, Submission
from proofpass.server.core.models.notices import Notice, Webhook
from proofpass.server.core.models.projects import (
    ApiToken,
    Change,
    Invitation,
    Membership,
    Project,
    ProjectKey,
    Role,
    Secret,
    StoredFile,
    Upload,
)
from proofpass.server.core.models.runs import (
    Case,
    Certificate,
    Issue,
    Label,
    Occurrence,
    Past,
    Run,
    RunGate,
    Source,
    Status,
    Tally,
)
from proofpass.server.core.models.scenarios import Scenario, ScenarioVersion

__all__ = [
    "ApiToken",
    "Case",
    "Certificate",
    "Change",
    "FailedSignIn",
    "InstanceValue",
    "Invitation",
    "Issue",
    "IssuerKey",
    "Label",
    "Membership",
    "Notice",
    "Occurrence",
    "PasswordLink",
    "Past",
    "Project",
    "ProjectKey",
    "Role",
    "Run",
    "RunGate",
    "Scenario",
    "ScenarioVersion",
    "Secret",
    "Source",
    "Status",
    "StoredFile",
    "Submission",
    "Tally",
    "Upload",
    "Webhook",
]
