from django.db import models

from characters.models.sheets import OnSheet


class Legend(OnSheet):
    """One line of a hero's legend point ledger. The current and lifetime totals are sums of these."""

    amount = models.IntegerField()  # Earned, or if negative, spent.
    reason = models.CharField(max_length=200)

    def __str__(self) -> str:
        return f"{self.amount:+,} for {self.reason}"
