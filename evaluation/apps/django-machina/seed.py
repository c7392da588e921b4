"""Make the database of an invented allotment society's forum."""

import django

# Forum, subject, then the author and text of each post.
TOPICS = [
    (
        "Vegetables",
        "Slugs in the lettuce",
        ("marta", "They ate a whole row overnight. What works?"),
        ("idris", "Copper tape around the bed."),
        ("june", "Beer traps, emptied daily."),
        ("marta", "The tape is ordered."),
        ("idris", "Water in the morning too."),
        ("june", "A pond brings frogs, and frogs eat them."),
        ("marta", "Two weeks on and not one leaf lost."),
    ),
    (
        "Vegetables",
        "When to lift garlic",
        ("idris", "Mine went in last October."),
        ("june", "Wait until a third of the leaves turn yellow."),
    ),
    ("Vegetables", "Best early potato", ("june", "Which one do you plant first?")),
    (
        "Fruit",
        "Pruning an old pear tree",
        ("june", "It has not been touched for ten years."),
        ("marta", "Spread the work over three winters."),
        ("idris", "Borrow my saw, and put compost round the trunk afterwards."),
    ),
    ("Fruit", "Netting for currants", ("idris", "The pigeons have found them.")),
    ("Notices", "Site rules", ("warden", "No bonfires before six. The gate is shut at dusk.")),
    ("Notices", "Compost delivery", ("warden", "The compost arrives on Saturday at 9, by the north gate.")),
    ("Swap shop", "Spare bamboo canes", ("tom", "Twenty canes, free to collect.")),
]


def main():
    django.setup()
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from machina.apps.forum.models import Forum
    from machina.apps.forum_conversation.forum_polls.models import TopicPoll
    from machina.apps.forum_conversation.models import Post, Topic

    call_command("migrate", verbosity=0)
    password = "runner-beans-42"
    users = {name: User.objects.create_user(name, password=password) for name in ("marta", "idris", "june", "tom")}
    users["warden"] = User.objects.create_superuser("warden", password=password)
    for category, forums in {
        "Growing": {"Vegetables": "Roots, leaves and pods", "Fruit": "Trees and bushes"},
        "Society": {"Notices": "From the committee", "Swap shop": "Offered and wanted"},
    }.items():
        parent = Forum.objects.create(name=category, type=Forum.FORUM_CAT)
        for name, description in forums.items():
            Forum.objects.create(name=name, description=description, type=Forum.FORUM_POST, parent=parent)
    for forum, subject, *posts in TOPICS:
        topic = Topic.objects.create(
            forum=Forum.objects.get(name=forum),
            subject=subject,
            poster=users[posts[0][0]],
            type=Topic.TOPIC_POST,
            status=Topic.TOPIC_LOCKED if subject == "Site rules" else Topic.TOPIC_UNLOCKED,
        )
        for index, (author, text) in enumerate(posts):
            title = f"Re: {subject}" if index else subject
            Post.objects.create(topic=topic, poster=users[author], subject=title, content=text)
    poll = TopicPoll.objects.create(
        topic=Topic.objects.get(subject="Best early potato"), question="Your first early?", max_options=1
    )
    for text, voters in {"Rocket": ["marta"], "Swift": ["idris", "june", "tom"], "Foremost": []}.items():
        option = poll.options.create(text=text)
        for voter in voters:
            option.votes.create(voter=users[voter])
    call_command("update_index", verbosity=0)


if __name__ == "__main__":
    main()
