import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AllowedRange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=60, unique=True)),
                ("added_by", models.CharField(max_length=200)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
                ("lease_until", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Bundle",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(db_index=True, max_length=64)),
                ("size", models.IntegerField()),
                ("used_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bundles", to="core.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("cron", models.CharField(max_length=100)),
                ("timezone", models.CharField(max_length=60)),
                ("set_by", models.CharField(max_length=200)),
                ("next_at", models.DateTimeField(db_index=True)),
                ("problem", models.TextField(default="")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="schedules", to="core.project"
                    ),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="schedules",
                        to="core.scenario",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BundleFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                (
                    "bundle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="jobs.bundle",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("bundle", "name"), name="one_bundle_file")],
            },
        ),
        migrations.CreateModel(
            name="Domain",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=260)),
                ("token", models.CharField(max_length=60, unique=True)),
                ("method", models.CharField(default="", max_length=10)),
                ("proven_at", models.DateTimeField(null=True)),
                ("checked_at", models.DateTimeField(null=True)),
                ("check_at", models.DateTimeField(db_index=True, null=True)),
                ("problem", models.TextField(default="")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="domains", to="core.project"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "name"), name="one_domain")],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="job",
                        serialize=False,
                        to="core.run",
                    ),
                ),
                ("spec_path", models.CharField(max_length=200)),
                ("project_file", models.CharField(default="", max_length=200)),
                ("environment", models.TextField(default="")),
                ("sealed_variables", models.TextField()),
                ("replay", models.CharField(max_length=10)),
                (
                    "stage",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("offered", "Offered"), ("taken", "Taken"), ("done", "Done")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("turn", models.IntegerField(default=0)),
                ("attempts", models.IntegerField(default=0)),
                ("token", models.CharField(default="", max_length=32)),
                ("worker", models.CharField(default="", max_length=100)),
                ("has_final_step", models.BooleanField(default=False)),
                (
                    "bundle",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="jobs.bundle"
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["stage", "run"], name="jobs_by_stage")],
            },
        ),
    ]
