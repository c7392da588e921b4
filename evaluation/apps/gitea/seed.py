"""Fill an empty Gitea with the repositories, issues and releases of an invented ferry company."""

import base64
import http.client
import json
import socket
import sys
import time
from pathlib import Path

PASSWORD = "slow-morning-tide-4"
REPO = "/repos/harbour/timetable"
FILES = {
    "README.md": "# Timetable\n\nSailing times and fares of the island ferries.\n",
    "fares.csv": "Route,Adult,Child\nNorth Pier,4.50,2.20\nSeal Island,7.80,3.90\nLighthouse,6.40,3.10\n",
    "docs/holidays.md": "# Holidays\n\nNo boats sail on New Year's Day.\n",
}
LABELS = {"bug": "#ee0701", "feature": "#84b6eb", "question": "#cc317c"}
# Title, author, assignee, label, milestone, closed.
ISSUES = [
    ("Sunday sailings are missing", "tomas", "ines", "bug", "Summer season", False),
    ("Show wheelchair access", "ines", "marta", "feature", "Summer season", False),
    ("Night ferry has the wrong date", "marta", "tomas", "bug", "Winter season", False),
    ("Can dogs come aboard?", "ines", None, "question", None, False),
    ("Child fare is rounded up", "tomas", "marta", "bug", "Summer season", True),
    ("Print a pocket timetable", "marta", "ines", "feature", "Summer season", True),
    ("Warn about storms on the night route", "tomas", None, "feature", "Summer season", False),
]


def encode(text):
    return base64.b64encode(text.encode()).decode()


def call(path, user="marta", method="POST", **body):
    connection = http.client.HTTPConnection("localhost")
    connection.sock = socket.socket(socket.AF_UNIX)
    connection.sock.connect(sys.argv[1])
    headers = {"Authorization": "Basic " + encode(f"{user}:{PASSWORD}"), "Content-Type": "application/json"}
    connection.request(method, "/api/v1" + path, json.dumps(body), headers)
    response = connection.getresponse()
    answer = response.read()
    connection.close()
    if response.status >= 300:
        sys.exit(f"{method} {path}: {response.status} {answer!r}")
    return json.loads(answer) if answer else None


def main():
    for _ in range(600):
        if Path(sys.argv[1]).exists():
            break
        time.sleep(0.2)

    call("/orgs", username="harbour", full_name="Harbour Ferries")
    team = call("/orgs/harbour/teams", method="GET")[0]["id"]
    for user in ("tomas", "ines"):
        call(f"/teams/{team}/members/{user}", method="PUT")
    call("/orgs/harbour/repos", name="timetable", description="Sailing times and fares")
    call("/orgs/harbour/repos", name="ticket-kiosk", description="The machine on the pier", auto_init=True)
    call("/orgs/harbour/repos", name="sandbox", description="Try things out here", auto_init=True)
    call("/orgs/harbour/repos", name="payroll", description="Crew wages", private=True)

    files = [{"operation": "create", "path": path, "content": encode(text)} for path, text in FILES.items()]
    call(f"{REPO}/contents", files=files, message="Add the first timetable")
    call(f"{REPO}/releases", tag_name="v1.0.0", name="Spring sailings", body="Three routes.", target_commitish="main")
    call(f"{REPO}/contents/docs/bicycles.md", "ines", content=encode("Bicycles go free.\n"), message="Explain bicycles")
    call(
        f"{REPO}/releases",
        "tomas",
        tag_name="v1.1.0",
        name="Summer sailings",
        body="Adds the bicycle rules.",
        target_commitish="main",
        prerelease=True,
    )

    labels = {name: call(f"{REPO}/labels", name=name, color=color)["id"] for name, color in LABELS.items()}
    milestones = {title: call(f"{REPO}/milestones", title=title)["id"] for title in ("Summer season", "Winter season")}
    for title, author, assignee, label, milestone, closed in ISSUES:
        issue = call(
            f"{REPO}/issues",
            author,
            title=title,
            body="Reported by a passenger.",
            assignees=[assignee] if assignee else [],
            labels=[labels[label]],
            milestone=milestones.get(milestone, 0),
        )
        if closed:
            call(f"{REPO}/issues/{issue['number']}", method="PATCH", state="closed")
    call(f"{REPO}/issues/1/comments", "ines", body="The Sunday column was lost in the import.")

    call(
        f"{REPO}/contents/docs/winter.md",
        "tomas",
        content=encode("# Winter\n\nThe last boat leaves at 17:40.\n"),
        message="Describe the winter hours",
        new_branch="winter-hours",
    )
    call(f"{REPO}/pulls", "tomas", title="Add the winter hours", head="winter-hours", base="main")


if __name__ == "__main__":
    main()
