from assistant.base.values import Remedy, RequestStatus


class AssistantError(Exception):
    """An expected failure. Its message is for the user: what happened, then what to do."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class InvalidInput(AssistantError):
    pass


class Unavailable(AssistantError):
    """This desktop or this set-up cannot do what was asked."""


class StorageError(AssistantError):
    pass


class Refused(AssistantError):
    """It could be done, but a rule or the user says no."""


class PrivacyRefusal(Refused):
    pass


class NetworkError(AssistantError):
    pass


class WorkerError(AssistantError):
    pass


class DownloadError(AssistantError):
    pass


class ModelError(AssistantError):
    def __init__(self, status: RequestStatus, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message, remedy)
        self.status = status


def explain(error: BaseException) -> str:
    if isinstance(error, AssistantError):
        return str(error)
    return f"Something went wrong ({type(error).__name__}). The details are in Settings, under Problems."


class Postponed(AssistantError):
    """Raised by a background job that can do nothing for now, through no fault of its items."""
