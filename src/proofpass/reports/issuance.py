"""What to tell a reader of a certificate that other rules than today's issued."""

from proofpass.certificate.verification import Rules
from proofpass.record.events import Started, Verdict


def about_rules(started: Started, rules: Rules, shadow_today: Verdict | None = None) -> str:
    """Empty for today's."""
    if rules is Rules.TODAYS:
        return ""
    if rules is Rules.EARLIER_FORMAT:
        return f"It was issued by {started.tool} in an earlier record format, so it was checked, but not judged again."
    today = f"give the shadow verdict {shadow_today}" if shadow_today else "do not bear it out"
    outcome = "agree" if rules is Rules.AGREEING else f"disagree: they {today}"
    return f"It was issued by {started.tool} under other rules, and today's rules {outcome}."
