class RuleError(ValueError):
    """Input that the rules cannot take. The message is written for the person at the table."""
