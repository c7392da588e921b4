import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0006_held_records_and_issues_of_removed_tests"),
        ("jobs", "0002_what_a_request_chose"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="spec_version",
            field=models.CharField(default="", max_length=64),
        ),
        migrations.AddField(
            model_name="job",
            name="teaches",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="PendingPick",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("json", models.TextField()),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="picks", to="core.case"
                    ),
                ),
            ],
        ),
    ]
