import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import proofpass.server.core.models.runs


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0003_password_links_and_submissions"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="regressed",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="project",
            name="keep_days",
            field=models.IntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sealed_address", models.TextField()),
                ("host", models.TextField()),
                ("sealed_secret", models.TextField()),
                ("project_url", models.TextField()),
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="webhook", to="core.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public_id", models.CharField(default=proofpass.server.core.models.runs.new_public_id, max_length=20)),
                ("headline", models.TextField()),
                ("body", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now, null=True)),
                ("attempts", models.IntegerField(default=0)),
                ("problem", models.TextField(default="")),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="core.webhook"
                    ),
                ),
            ],
        ),
    ]
