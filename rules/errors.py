from rules.messages import Message


class RuleError(ValueError):
    """Input that the rules cannot take. The message is written for the person at the table."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
