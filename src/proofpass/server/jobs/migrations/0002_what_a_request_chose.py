from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_base_urls_of_the_api(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Only a token could choose one, and whether it did was not kept. Such a run must not move to another app."""
    own = apps.get_model("core", "Run").objects.filter(pk=models.OuterRef("pk")).values("base_url")
    jobs = apps.get_model("jobs", "Job").objects.filter(run__requested_by__startswith="token ")
    jobs.update(base_url=models.Subquery(own))


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="base_url",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="job",
            name="call",
            field=models.CharField(default="", max_length=16),
        ),
        migrations.RunPython(keep_base_urls_of_the_api),
    ]
