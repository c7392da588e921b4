"""Fill an empty Label Studio with the projects of an invented bicycle hire company."""

import django

TICKETS = [
    ("The rear brake squeals on every hill", "Oslo", 4, "Repair"),
    ("I was charged twice for one ride", "Bergen", 9, "Billing"),
    ("The app forgets my login", "Oslo", 2, "App"),
    ("Flat tyre at the harbour dock", "Tromso", 6, "Repair"),
    ("Please refund my unused day pass", "Bergen", 12, "Billing"),
    ("The map shows docks that are closed", "Oslo", 1, None),
    ("The saddle will not stay up", "Stavanger", 7, None),
    ("My invoice has the wrong address", "Oslo", 15, None),
    ("The front brake lever is loose", "Bergen", 3, None),
    ("The unlock code never arrived", "Tromso", 5, None),
    ("Is there a student discount", "Stavanger", 8, None),
    ("The bell is missing", "Oslo", 11, None),
]
REVIEWS = [
    ("Smooth ride and friendly staff", "Positive"),
    ("Heavy bikes and empty docks", "Negative"),
    ("It gets me to work", "Neutral"),
    ("The best way to see the fjord", "Positive"),
]


def config(question, *choices):
    options = "".join(f'<Choice value="{choice}"/>' for choice in choices)
    return (
        f'<View><Text name="text" value="$text"/><Header value="{question}"/>'
        f'<Choices name="label" toName="text" choice="single">{options}</Choices></View>'
    )


def main():
    django.setup()
    from django.db.models import F
    from organizations.models import Organization
    from projects.models import Project
    from rest_framework.test import APIClient
    from users.models import User

    users = [
        User.objects.create_user(
            email=f"{first.lower()}@example.test",
            password="spoke-and-chain-8",
            username=first.lower(),
            first_name=first,
            last_name=last,
        )
        for first, last in [("Marit", "Engen"), ("Pavel", "Novak"), ("Sunita", "Rao")]
    ]
    organization = Organization.create_organization(created_by=users[0], title="Fjord Cycles")
    for user in users:
        if user != users[0]:
            organization.add_user(user)
        user.active_organization = organization
        user.save()
    client = APIClient()
    client.force_authenticate(users[0])

    def post(path, body):
        response = client.post(f"/api/{path}", body, format="json")
        if response.status_code != 201:
            raise SystemExit(f"{path}: {response.status_code} {response.content!r}")
        return response.json()

    def project(title, description, label_config, tasks):
        body = {"title": title, "description": description, "label_config": label_config}
        number = post("projects/", body)["id"]
        for data, label in tasks:
            task = post("tasks/", {"project": number, "data": data})["id"]
            if label:
                result = {"from_name": "label", "to_name": "text", "type": "choices"}
                result["value"] = {"choices": [label]}
                post(f"tasks/{task}/annotations/", {"result": [result]})

    topics = config("Choose the topic", "Repair", "Billing", "App")
    moods = config("Choose the sentiment", "Positive", "Negative", "Neutral")
    tickets = [({"text": t, "city": c, "days": d}, label) for t, c, d, label in TICKETS]
    reviews = [({"text": text}, label) for text, label in REVIEWS]
    practice = [({"text": f"Practice review number {n}"}, None) for n in range(1, 301)]
    project("Support tickets", "Route each message to a team", topics, tickets)
    project("Rider reviews", "Sentiment of app store reviews", moods, reviews)
    project("Practice queue", "Warm-up tasks for new colleagues", moods, [])
    post("projects/3/import", [data for data, _ in practice])
    project("Dock photos", "Waiting for the spring survey", "<View></View>", [])
    # Pinned projects stay on the first page, however many the specs add.
    Project.objects.update(pinned_at=F("created_at"))


if __name__ == "__main__":
    main()
