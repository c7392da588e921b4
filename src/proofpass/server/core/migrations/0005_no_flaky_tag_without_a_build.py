from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def untag(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Any pass beside a failure was enough for the tag, so it may be a regression's. The next run gives the standing."""
    runs = apps.get_model("core", "Run").objects
    runs.filter(flaky=True, build="").update(flaky=False)
    for case in apps.get_model("core", "Case").objects.filter(flaky=True):
        case.flaky = runs.filter(public_id__in=[dot["public_id"] for dot in case.recent], flaky=True).exists()
        case.standing = "unknown" if case.standing == "possibly flaky" else case.standing
        case.save()


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0004_retention_and_webhooks"),
    ]

    operations = [
        migrations.RunPython(untag),
    ]
