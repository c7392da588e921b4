import hashlib

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_tests_to_their_scenarios(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Until now only the file name tied them. One that never ran from a scenario's text is not that scenario's."""
    for case in apps.get_model("core", "Case").objects.order_by("id"):
        runs = case.runs.select_related("version__scenario").order_by("-created_at", "-id")
        if (own := runs.exclude(version=None).first()) and own.version:
            case.scenario, latest = own.version.scenario, runs.exclude(verdict="").first()
            case.digest = hashlib.sha256(f"{case.scenario.pk}\0{case.key}".encode()).hexdigest()
            case.version = latest.version if latest else None
            case.save()
    # PostgreSQL makes no index while checks of changed rows are put off.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="scenario",
            name="one_scenario",
        ),
        migrations.AddField(
            model_name="case",
            name="retired",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="case",
            name="scenario",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="cases", to="core.scenario"
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="version",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="core.scenarioversion"
            ),
        ),
        migrations.AddConstraint(
            model_name="scenario",
            constraint=models.UniqueConstraint(
                condition=models.Q(("archived", False)), fields=("project", "path"), name="one_scenario"
            ),
        ),
        migrations.RunPython(give_tests_to_their_scenarios),
    ]
