"""The failures that the app expects, and can explain to the user."""

from assistant.base.values import Remedy, RequestStatus


class AssistantError(Exception):
    """An expected failure. Its message is for the user: what happened, then what to do."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class InvalidInput(AssistantError):
    """What the user typed or brought cannot be used."""


class Unavailable(AssistantError):
    """This desktop or this set-up cannot do what was asked."""


class StorageError(AssistantError):
    """The database or another file of the profile cannot be read or written."""


class Refused(AssistantError):
    """It could be done, but a rule or the user says no."""


class PrivacyRefusal(Refused):
    """Privacy mode, or a rule for sharing, keeps this from being read or sent."""


class NetworkError(AssistantError):
    """Another machine could not be reached, or broke off."""


class WorkerError(AssistantError):
    """A child process failed or ended."""


class DownloadError(AssistantError):
    """A model could not be fetched, or was not what it should be."""


class ModelError(AssistantError):
    """A request to a language model failed."""

    def __init__(self, status: RequestStatus, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message, remedy)
        self.status = status


class Postponed(AssistantError):
    """Raised by a background job that can do nothing for now, through no fault of its items."""


def explain(error: BaseException) -> str:
    """A message for the user. An unexpected error's own text is left out: it could quote them."""
    if isinstance(error, AssistantError):
        return str(error)
    return f"Something went wrong ({type(error).__name__}). The details are in Settings, under Problems."
