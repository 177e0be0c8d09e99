from django.db import models

from characters.models.sheets import OnSheet
from characters.models.worded import as_text
from rules.messages import Text

MAX_REASON = 200


class Legend(OnSheet):
    """One line of a hero's legend point ledger. The current and lifetime totals are sums of these."""

    amount = models.IntegerField()  # Earned, or if negative, spent.
    reason = models.CharField(max_length=MAX_REASON)
    worded_reason = models.JSONField(null=True, editable=False)

    def __str__(self) -> str:
        return f"{self.amount:+,} for {self.reason}"

    @property
    def called(self) -> Text:
        """The GM's own words stand once they correct the reason, and until that is undone."""
        said = as_text(self.worded_reason, self.reason)
        return said if str(said)[:MAX_REASON] == self.reason else self.reason
