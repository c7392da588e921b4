"""Fill an empty Kiwi TCMS with the plans, cases, runs and bugs of an invented library system."""

import io
import sys

import django

# Summary, priority, automated, status in the first run.
LENDING = [
    ("Borrow a book with a valid card", "P1", True, "PASSED"),
    ("Borrow a book with an expired card", "P2", False, "FAILED"),
    ("Renew a loan online", "P2", True, "PASSED"),
    ("Renew a reserved book", "P3", False, "BLOCKED"),
    ("Return a book after hours", "P3", False, "PASSED"),
    ("Pay an overdue fine", "P1", False, "IDLE"),
]
CATALOGUE = [
    ("Search by author", "P1", True, "PASSED"),
    ("Search by ISBN", "P2", True, "PASSED"),
    ("Filter by branch", "P4", False, "IDLE"),
]
SCRATCH = [("Print a receipt", "P3", False, "IDLE")]


def main(port):
    django.setup()
    from django.contrib.auth.models import Group, User
    from django.contrib.sites.models import Site
    from django.core.management import call_command
    from tcms.bugs.models import Bug
    from tcms.management.models import Classification, Priority, Product
    from tcms.testcases.models import TestCase, TestCaseStatus
    from tcms.testplans.models import PlanType, TestPlan
    from tcms.testruns.models import TestExecutionStatus, TestRun

    call_command("refresh_permissions", interactive=False, stdout=io.StringIO())
    Site.objects.update(domain=f"127.0.0.1:{port}", name="Kiwi TCMS")
    password = "quiet-reading-room-3"
    User.objects.create_superuser("admin", "admin@example.test", password)
    nadia, owen = (
        User.objects.create_user(name, f"{name}@example.test", password, is_staff=True) for name in ("nadia", "owen")
    )
    Group.objects.get(name="Tester").user_set.add(nadia, owen)
    classification = Classification.objects.create(name="Library systems")

    def product(name, version, build):
        created = Product.objects.create(name=name, classification=classification)
        return created.version.create(value=version).build.create(name=build)

    def plan(name, kind, build, author, run_summary, cases):
        version = build.version
        created = TestPlan.objects.create(
            name=name,
            text=f"Checks to repeat before each release of {version.product.name}.",
            type=PlanType.objects.get(name=kind),
            product=version.product,
            product_version=version,
            author=author,
        )
        run = TestRun.objects.create(
            summary=run_summary, plan=created, build=build, manager=author, default_tester=owen
        )
        for summary, priority, automated, status in cases:
            case = TestCase.objects.create(
                summary=summary,
                text="Start at the front desk with a member who has no open loans.",
                category=version.product.category.first(),
                priority=Priority.objects.get(value=priority),
                case_status=TestCaseStatus.objects.get(name="CONFIRMED"),
                is_automated=automated,
                author=author,
            )
            created.add_case(case)
            run.create_execution(case)
            status = TestExecutionStatus.objects.get(name=status)
            run.executions.filter(case=case).update(status=status)

    shelfmark, kiosk = product("Shelfmark", "3.2", "b118"), product("Kiosk", "1.0", "k7")
    plan("Lending regression", "Regression", shelfmark, nadia, "Lending, spring release", LENDING)
    plan("Catalogue smoke", "Smoke", shelfmark, nadia, "Catalogue, nightly", CATALOGUE)
    plan("Kiosk acceptance", "Acceptance", kiosk, owen, "Kiosk pilot", SCRATCH)
    for summary, is_open in [
        ("Expired card is accepted at the desk", True),
        ("Fine is rounded down", False),
        ("Branch filter forgets its choice", True),
    ]:
        Bug.objects.create(
            summary=summary,
            status=is_open,
            reporter=nadia,
            assignee=owen,
            product=shelfmark.version.product,
            version=shelfmark.version,
            build=shelfmark,
        )


if __name__ == "__main__":
    main(sys.argv[1])
