from django.db import models

from campaign.models import Logged
from combat.models.encounters import Encounter


class Reward(Logged):
    """Marks a fight whose legend points have been awarded, so that it isn't suggested again."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="rewards")

    def __str__(self) -> str:
        return f"Reward for {self.encounter}"
