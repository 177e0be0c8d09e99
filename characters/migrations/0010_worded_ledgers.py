from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0009_market_and_downtime")]

    operations = [
        migrations.AddField("coinline", "worded_reason", models.JSONField(editable=False, null=True)),
        migrations.AddField("legend", "worded_reason", models.JSONField(editable=False, null=True)),
        migrations.AddField("plan", "worded_title", models.JSONField(editable=False, null=True)),
        migrations.AddField("wish", "worded_title", models.JSONField(editable=False, null=True)),
    ]
