from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def note_held_records(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    runs, held = apps.get_model("core", "Run").objects, apps.get_model("core", "HeldRecord")
    for key in apps.get_model("core", "IssuerKey").objects.all():
        signed = runs.filter(certificate__key_id=key.key_id).exclude(record_digest=None)
        if key.retired_at:
            signed = signed.filter(models.Q(source="server") | models.Q(finished_at__lte=key.retired_at))
        digests = signed.values_list("record_digest", flat=True)
        held.objects.bulk_create(map(held, digests), batch_size=500, ignore_conflicts=True)


def close_issues_of_removed_tests(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    tests = apps.get_model("core", "Case").objects.filter(retired=False).exclude(scenario__archived=True)
    met = apps.get_model("core", "Occurrence").objects.filter(issue=models.OuterRef("pk"), run__case__in=tests)
    apps.get_model("core", "Issue").objects.filter(~models.Exists(met), resolved_at=None).update(
        resolved_at=timezone.now()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_no_flaky_tag_without_a_build"),
    ]

    operations = [
        migrations.CreateModel(
            name="HeldRecord",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
            ],
        ),
        migrations.RunPython(note_held_records),
        migrations.RunPython(close_issues_of_removed_tests),
    ]
