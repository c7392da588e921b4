import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_picks_and_teaching")]

    operations = [
        migrations.CreateModel(
            name="KeptOutline",
            fields=[
                (
                    "case",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to="core.case"
                    ),
                ),
                ("json", models.TextField()),
            ],
        ),
    ]
