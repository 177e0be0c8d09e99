import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0002_revisions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Digest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stretch", models.PositiveIntegerField()),
                ("words", models.TextField()),
                ("public_words", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="digests",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["stretch"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "stretch"), name="one_digest_a_stretch")
                ],
            },
        ),
    ]
