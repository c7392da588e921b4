"""Times each tab of the server over 100,000 stored runs, and counts its queries.

    PYTHONPATH=tests python -m evaluation.server_scale [--runs N] [--postgresql]

A few runs of each kind come in by the real intake. The rest are copies of their rows, with no certificate, spread over
1,000 tests, 90 days and 500 issues, in one project. A tab is asked through Django's whole stack, without a socket.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from datetime import timedelta
from pathlib import Path

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from proofpass.home import Home
from proofpass.server import configuration, databases

TESTS, DAYS, ISSUES, REPEATS, GOAL_MILLISECONDS = 1000, 90, 500, 9, 200
WEIGHTS = {"passed": 85, "failed": 6, "lost write": 2, "incomplete": 5, "disputed": 2}


def insert_copies(original, changes):
    """Much quicker than making 100,000 model objects."""
    model = type(original)
    fields = [field for field in model._meta.concrete_fields if field.attname != "id" or "id" in changes[0]]
    usual = {field.attname: field.get_db_prep_save(getattr(original, field.attname), connection) for field in fields}
    names = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    with connection.cursor() as cursor:
        statement = f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({', '.join(['%s'] * len(fields))})"
        cursor.executemany(statement, [tuple((usual | change).values()) for change in changes])


def add_tests(project, samples):
    from server.furnished import SPEC

    from proofpass.server.core.indexing import ON_A_CARD, dot_of
    from proofpass.server.core.models import Case, Scenario, ScenarioVersion

    chance, paths = random.Random(1), [f"test-{number}.yaml" for number in range(TESTS)]
    scenarios = Scenario.objects.bulk_create(Scenario(project=project, path=path, name=path) for path in paths)
    versions = (ScenarioVersion(scenario=each, number=1, text=SPEC, author="ada") for each in scenarios)
    for version in ScenarioVersion.objects.bulk_create(versions):
        Scenario.objects.filter(pk=version.scenario_id).update(current=version)
    cases = []
    for number, (path, scenario) in enumerate(zip(paths, scenarios, strict=True)):
        recent = [dot_of(samples[kind]) for kind in chance.choices(list(WEIGHTS), WEIGHTS.values(), k=ON_A_CARD)]
        card = {"recent": recent, "status": recent[-1]["status"], "flaky": number % 50 == 0, "steps": 6}
        groups = {"feature": f"Feature {number % 40}", "tags": [f"tag-{number % 7}", f"team-{number % 5}"]}
        names = {"digest": str(number), "key": path, "path": path, "name": path}
        cases.append(Case(project=project, scenario=scenario, **names, **card, **groups))
    return Case.objects.bulk_create(cases)


@transaction.atomic
def add_runs(project, samples, count):
    from proofpass.server.core.models import Issue, Tally

    chance, cases, now = random.Random(2), add_tests(project, samples), timezone.now()
    insert_copies(samples["failed"].occurrences.get().issue, [{"signature": str(n)} for n in range(ISSUES)])
    issues = list(Issue.objects.values_list("id", flat=True))
    kinds = chance.choices(list(WEIGHTS), WEIGHTS.values(), k=count)
    times = [now - timedelta(days=DAYS * (count - number) / count) for number in range(count)]
    tallies = Counter()
    for kind, sample in samples.items():
        numbers = [number for number in range(count) if kinds[number] == kind]
        tallies.update((times[n].date(), sample.status, "") for n in numbers)
        tallies.update((times[n].date(), "", gate) for n in numbers for gate in sample.gates)
        links = [{"run_id": n + 100, "created_at": connection.ops.adapt_datetimefield_value(times[n])} for n in numbers]
        rows = [
            {"id": link["run_id"], "created_at": link["created_at"], "public_id": f"{n:020x}", "record_digest": str(n)}
            | {"case_id": cases[n % TESTS].pk, "build": f"build-{n // TESTS}", "flaky": n % 997 == 0}
            for n, link in zip(numbers, links, strict=True)
        ]
        insert_copies(sample, rows)
        for firing in sample.fired.all():
            insert_copies(firing, links)
        for occurrence in sample.occurrences.all():
            insert_copies(occurrence, [link | {"issue_id": chance.choice(issues)} for link in links])
    project.tallies.all().delete()
    Tally.objects.bulk_create(
        Tally(project=project, day=day, status=status, gate=gate, count=runs)
        for (day, status, gate), runs in tallies.items()
    )


def measure(client, path):
    with CaptureQueriesContext(connection) as captured:
        if (status := client.get(path).status_code) != 200:
            sys.exit(f"{path} answered {status}")
    queries, walls, cpus = len(captured), [], []
    for _ in range(REPEATS):
        wall, cpu = time.perf_counter(), time.process_time()
        client.get(path)
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
    return queries, statistics.median(walls), max(walls), statistics.median(cpus)


def benchmark(count):
    from django.contrib.auth.models import User
    from server.stored_runs import push

    from proofpass.server.core.projects import create_project

    user, client = User.objects.create_user("ada"), Client(headers={"host": "localhost"})
    project = create_project("Shop", user)
    samples = {kind: push(project, kind) for kind in WEIGHTS}
    add_runs(project, samples, count)
    if connection.vendor == "postgresql":
        # Autovacuum would have, by now.
        connection.cursor().execute("ANALYZE")
    client.force_login(user)
    today = timezone.now().date()
    pages = {
        "Analysis": "",
        "Analysis, by tag, 90 days": "?group=tag&days=90&page=20",
        "Scenarios": "scenarios/",
        "Runs": "runs/",
        "Runs, near the oldest": f"runs/?before={200:020x}",
        "Runs, failed or incomplete": "runs/?verdict=failed",
        "Runs, queued (none)": "runs/?verdict=open",
        "Runs, of an old build": "runs/?build=build-3",
        "Runs, by gate": "runs/?gate=step-changed-nothing",
        "Runs, of a tile's period": f"runs/?verdict=failed&from={today - timedelta(days=29)}",
        "Runs, by gate, up to an old day": f"runs/?gate=step-changed-nothing&to={today - timedelta(days=80)}",
        "Runs, flaky": "runs/?flaky=yes",
        "Runs, of one test": "runs/?test=7",
        "Runs, gate and verdict (none)": "runs/?gate=success-over-failed-write&verdict=passed",
        "Runs, verdict and old build": "runs/?verdict=failed&build=build-3&flaky=no",
        "Run viewer": f"runs/{samples['failed'].public_id}/",
        "Issues": "issues/",
        "Issue detail": f"issues/{samples['failed'].occurrences.first().issue_id}/",
        "Settings": "settings/verdict/",
    }
    print(f"{project.runs.count():,} runs on {connection.display_name}; milliseconds, over {REPEATS} requests each\n")
    print("| Page | Queries | Median | Slowest | CPU of the web process |\n| --- | --- | --- | --- | --- |")
    medians = []
    for name, path in pages.items():
        queries, median, slowest, cpu = measure(client, f"/p/shop/{path}")
        print(f"| {name} | {queries} | {median:.0f} | {slowest:.0f} | {cpu:.0f} |", flush=True)
        medians.append(median)
    return max(medians) < GOAL_MILLISECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100_000)
    parser.add_argument("--postgresql", action="store_true")
    arguments = parser.parse_args()
    with ExitStack() as running:
        home = Home(Path(running.enter_context(tempfile.TemporaryDirectory())))
        url = databases.default_url(home)
        if arguments.postgresql:
            from postgres_server import running_postgres

            url = running.enter_context(running_postgres())
        configuration.configure(configuration.Instance(home, url))
        configuration.open_database(migrate=True)
        running.callback(connection.close)
        if not benchmark(arguments.runs):
            sys.exit(f"A median is over {GOAL_MILLISECONDS} ms.")


if __name__ == "__main__":
    main()
