"""The routes of the pages."""

from django.urls import URLPattern, URLResolver, include, path
from django.views.decorators.http import require_http_methods, require_POST

from proofpass.server.pages import (
    accounts,
    administration,
    analysis,
    editing,
    importing,
    issues,
    resolving,
    runs,
    scenarios,
    schedules,
    verifying,
    viewer,
)
from proofpass.server.pages.access import View
from proofpass.server.pages.settings import credentials, domains, general, model, people, retention, verdict, webhook


def _page(route: str, view: View, name: str) -> URLPattern:
    return path(route, require_http_methods(["GET", "HEAD", "POST"])(view), name=name)


def _action(route: str, view: View, name: str) -> URLPattern:
    return path(route, require_POST(view), name=name)


SETTINGS = [
    _page("", general.settings, "settings"),
    _page("verdict/", verdict.verdict, "verdict-settings"),
    _page("calibration/", verdict.calibration, "calibration"),
    _page("general/", general.general, "general-settings"),
    _page("delete/", general.delete, "delete-project"),
    _page("members/", people.members, "members"),
    _action("members/<int:number>/", people.change_member, "change-member"),
    _action("members/leave/", people.leave, "leave"),
    _action("invitations/<int:number>/withdraw/", people.withdraw_invitation, "withdraw-invitation"),
    _page("tokens/", credentials.tokens, "tokens"),
    _action("tokens/<int:number>/revoke/", credentials.revoke_token, "revoke-token"),
    _page("secrets/", credentials.secrets, "secrets"),
    _action("secrets/<int:number>/remove/", credentials.remove_secret, "remove-secret"),
    _page("keys/", credentials.keys, "keys"),
    _action("keys/<int:number>/remove/", credentials.remove_key, "remove-key"),
    _page("model/", model.model, "model-settings"),
    _page("domains/", domains.domains, "domains"),
    _action("domains/<int:number>/check/", domains.check_domain, "check-domain"),
    _action("domains/<int:number>/remove/", domains.remove_domain, "remove-domain"),
    _page("uploads/", general.uploads, "uploads"),
    _action("uploads/<int:number>/remove/", general.remove_upload, "remove-upload"),
    _page("webhook/", webhook.webhook, "webhook"),
    _action("webhook/try/", webhook.try_webhook, "try-webhook"),
    _action("webhook/remove/", webhook.remove_webhook, "remove-webhook"),
    _page("retention/", retention.retention, "retention"),
    _page("changes/", general.changes, "changes"),
]
_PROJECT: list[URLPattern | URLResolver] = [
    _page("", analysis.analysis, "analysis"),
    _page("scenarios/", scenarios.scenarios, "scenarios"),
    _page("scenarios/new/", editing.editor, "new-scenario"),
    _action("scenarios/check/", editing.check, "check-spec"),
    _action("scenarios/run/", scenarios.run_all, "run-all"),
    _action("scenarios/teach/", scenarios.teach_all, "teach-all"),
    _page("scenarios/import/", importing.import_cases, "import-cases"),
    _page("scenarios/<int:number>/", editing.editor, "scenario"),
    _action("scenarios/<int:number>/run/", scenarios.run_one, "run-scenario"),
    _action("scenarios/<int:number>/remove/", scenarios.remove, "remove-scenario"),
    _action("scenarios/<int:number>/restore/", scenarios.restore_removed, "restore-scenario"),
    _page("scenarios/<int:number>/versions/<int:version_number>/", editing.version, "version"),
    _page("schedules/", schedules.schedules, "schedules"),
    _action("schedules/<int:number>/remove/", schedules.remove, "remove-schedule"),
    _page("runs/", runs.runs, "runs"),
    _page("certificates.zip", retention.certificates, "certificates"),
    _action("tests/<int:number>/retire/", runs.retire, "retire-test"),
    _page("runs/<slug:run_id>/", viewer.viewer, "run"),
    _page("runs/<slug:run_id>/certificate.json", viewer.certificate, "certificate"),
    _page("runs/<slug:run_id>/picture.webp", viewer.picture, "picture"),
    _action("runs/<slug:run_id>/cancel/", viewer.cancel, "cancel"),
    _action("runs/<slug:run_id>/again/", viewer.run_again, "run-again"),
    _action("runs/<slug:run_id>/label/", viewer.label, "label"),
    _action("runs/<slug:run_id>/approve/", viewer.approve, "approve"),
    _action("runs/<slug:run_id>/pick/", resolving.pick, "pick"),
    _action("runs/<slug:run_id>/bindings/", resolving.settle, "settle-binding"),
    _page("issues/", issues.issues, "issues"),
    _page("issues/<int:number>/", issues.issue, "issue"),
    _action("issues/<int:number>/state/", issues.resolve, "resolve"),
    path("settings/", include(SETTINGS)),
]
urlpatterns = [
    _page("", accounts.home, "home"),
    _page("sign-in/", accounts.sign_in, "sign-in"),
    _action("sign-out/", accounts.sign_out, "sign-out"),
    _page("join/<slug:token>/", accounts.join, "join"),
    _page("password/", accounts.change_password, "password"),
    _page("password/<int:number>/<slug:token>/", accounts.reset_password, "reset-password"),
    _page("projects/", accounts.projects, "projects"),
    _page("verify/", verifying.verify, "verify"),
    _page("verify/keys/<slug:key_id>.pem", verifying.public_key, "public-key"),
    _page("server/", administration.overview, "administration"),
    _action("server/allow-list/<int:number>/remove/", administration.remove_range, "remove-range"),
    _action("server/keys/rotate/", administration.rotate_key, "rotate-key"),
    _action("server/accounts/<int:number>/reset/", administration.reset_link, "reset-link"),
    _action("server/accounts/<int:number>/active/", administration.switch_account, "switch-account"),
    _page("server/accounts/<int:number>/hand-over/", administration.hand_over, "hand-over"),
    path("p/<slug:slug>/", include(_PROJECT)),
]
