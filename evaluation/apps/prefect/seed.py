"""Fill an empty Prefect with the flows, deployments and runs of an invented bakery. No port is opened."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

from prefect.server.api.server import create_app
from starlette.testclient import TestClient

POOLS = {"back-office": 4, "shop-floor": 2}
# Flow, work pool, tag, parameters.
DEPLOYMENTS = {
    "nightly-orders": ("import-orders", "back-office", "sales", {"shop": "Mill Street", "batch_size": 250}),
    "weekend-orders": ("import-orders", "shop-floor", "sales", {"shop": "Market Hall", "batch_size": 80}),
    "flour-forecast": ("forecast-stock", "back-office", "stock", {"days": 14}),
    "trial-labels": ("print-labels", "shop-floor", "trial", {"copies": 1}),
}
# Name, deployment, final state, seconds, last log line.
RUNS = [
    ("amber-rye", "nightly-orders", "Completed", 42, "Imported 318 orders"),
    ("brisk-bagel", "nightly-orders", "Failed", 17, "The till at Mill Street did not answer"),
    ("crusty-cob", "weekend-orders", "Completed", 35, "Imported 96 orders"),
    ("dusty-doughnut", "flour-forecast", "Completed", 55, "Order 640 kg of flour"),
    ("early-eclair", "flour-forecast", "Failed", 8, "The price list is empty"),
    ("flaky-focaccia", "weekend-orders", "Cancelled", 23, "Stopped by the shift lead"),
]
VARIABLES = {"oven_temperature": 230, "proofing_minutes": 75, "oven_count": 3, "head_baker": "Rosalind"}
LIMITS = {"till-connections": 5, "supplier-api": 2, "label-printer": 1}


def backdate(name, start, end):
    """The API stamps every state with the present. SQLite holds a duration as a time after the epoch."""
    times = (start, end, datetime(1970, 1, 1, tzinfo=UTC) + (end - start))
    with closing(sqlite3.connect("prefect.db", timeout=30)) as database, database:
        database.execute(
            "UPDATE flow_run SET start_time = ?, end_time = ?, total_run_time = ? WHERE name = ?",
            [*(time.strftime("%Y-%m-%d %H:%M:%S.%f") for time in times), name],
        )


def main(client):
    def post(path, **body):
        response = client.post("/api" + path, json=body)
        if response.status_code >= 300:
            sys.exit(f"{path}: {response.status_code} {response.text}")
        return response.json() if response.content else None

    def state(name):
        return {"type": name.upper(), "name": name}

    for name, limit in POOLS.items():
        post("/work_pools/", name=name, type="process", concurrency_limit=limit)
    post("/work_pools/back-office/queues", name="urgent", concurrency_limit=3, priority=2)

    deployments = {}
    for name, (flow, pool, tag, parameters) in DEPLOYMENTS.items():
        properties = {
            key: {"title": key, "type": "integer" if isinstance(value, int) else "string", "position": position}
            for position, (key, value) in enumerate(parameters.items())
        }
        deployments[name] = post(
            "/deployments/",
            name=name,
            flow_id=post("/flows/", name=flow)["id"],
            work_pool_name=pool,
            tags=[tag],
            parameters=parameters,
            parameter_openapi_schema={"type": "object", "title": "Parameters", "properties": properties},
        )

    for index, (name, deployed, final, seconds, line) in enumerate(RUNS):
        deployment = deployments[deployed]
        start = datetime.now(UTC) - timedelta(minutes=60 - 5 * index)
        end = start + timedelta(seconds=seconds)
        run = post(
            f"/deployments/{deployment['id']}/create_flow_run",
            name=name,
            state={**state("Scheduled"), "state_details": {"scheduled_time": start.isoformat()}},
        )["id"]
        post(f"/flow_runs/{run}/set_state", state=state("Running"), force=True)
        post(f"/flow_runs/{run}/set_state", state=state(final), force=True)
        backdate(name, start, end)
        lines = [(start, 20, "Starting the run"), (end, 40 if final == "Failed" else 20, line)]
        logs = [
            {"name": "bakery", "level": level, "message": text, "timestamp": time.isoformat(), "flow_run_id": run}
            for time, level, text in lines
        ]
        client.post("/api/logs/", json=logs).raise_for_status()

    for name, value in VARIABLES.items():
        post("/variables/", name=name, value=value)
    for name, limit in LIMITS.items():
        post("/v2/concurrency_limits/", name=name, limit=limit, active=name != "supplier-api")


if __name__ == "__main__":
    with TestClient(create_app(ephemeral=True)) as api:
        main(api)
