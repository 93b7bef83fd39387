from dataclasses import dataclass

from assistant.core.errors import ErrorHandler
from assistant.privacy.sensors import Sensors


@dataclass(frozen=True)
class Context:
    """What the user was doing when they asked."""

    active_app: str | None = None
    idle_seconds: int | None = None
    pasted: bool = False  # some of the question was pasted, so it may hold another's words


class ContextCollector:
    def __init__(self, sensors: Sensors, errors: ErrorHandler) -> None:
        self._sensors, self._errors = sensors, errors

    def collect(self) -> Context:
        """Call before a window of ours takes the focus. A failing sensor never blocks a question."""
        try:
            reading = self._sensors.read()
        except Exception as error:
            self._errors.report(error, "ContextCollector")
            return Context()
        return Context(reading.active_app, reading.idle_seconds)
