"""The ways in which a live capture stops early. They differ in whether the world can still be put back."""

from ...core.errors import InputError

RESUME = "The frames so far are kept, and the same command continues."


class LostFocus(InputError):
    """The user turned to something else. The game will still answer if they come back to it."""

    def __init__(self, what_happened: str) -> None:
        super().__init__(f"{what_happened}, so the capture stopped. {RESUME}")


class NoReply(InputError):
    """A command went unanswered. Nobody knows what a further key would do, so none is sent."""
