"""Enumerations whose names are stored in the database. Add to them; never rename."""

from enum import StrEnum


class Trigger(StrEnum):
    """What set a turn off."""

    USER_HOTKEY = "USER_HOTKEY"
    UI_CLICK = "UI_CLICK"
    VOICE = "VOICE"
    COMMAND_LINE = "COMMAND_LINE"
    PROACTIVE = "PROACTIVE"


class Result(StrEnum):
    """How a turn ended."""

    SUCCESS = "SUCCESS"
    FAILED = "FAILED"
    CANCELED = "CANCELED"


class Sender(StrEnum):
    """Who wrote a message."""

    USER = "USER"
    ASSISTANT = "ASSISTANT"


class RequestStatus(StrEnum):
    """How a request to a model ended."""

    SUCCESS = "SUCCESS"
    TIMEOUT = "TIMEOUT"
    AUTH_FAILED = "AUTH_FAILED"
    SERVER_DOWN = "SERVER_DOWN"
    RATE_LIMITED = "RATE_LIMITED"
    REJECTED = "REJECTED"
    CANCELED = "CANCELED"


class Permission(StrEnum):
    """A sensor that needs the user's consent."""

    MIC = "MIC"
    CAMERA = "CAMERA"
    SCREEN = "SCREEN"
    MEETINGS = "MEETINGS"  # the computer's own sound, which has the others' voices


class PermissionStatus(StrEnum):
    """What the user has said about a sensor."""

    GRANTED = "GRANTED"
    DENIED = "DENIED"
    UNKNOWN = "UNKNOWN"


class EmotionState(StrEnum):
    """How the user seems, by the emotion signals."""

    STRESSED = "STRESSED"
    FOCUSED = "FOCUSED"
    NEUTRAL = "NEUTRAL"


class Ability(StrEnum):
    """Something that the app needs of a desktop, and that some desktops withhold."""

    WINDOWS = "WINDOWS"  # which are open, and which is in front
    PLACES = "PLACES"  # where they lie on the screen
    IDLE = "IDLE"
    SELECTION = "SELECTION"
    ASKED_SELECTION = "ASKED_SELECTION"  # at least once a window of ours has the focus
    TYPING = "TYPING"


class Tone(StrEnum):
    """The manner in which a model answers."""

    CURIOUS = "CURIOUS"
    ENCOURAGING = "ENCOURAGING"
    FOCUSED = "FOCUSED"
    PLAYFUL = "PLAYFUL"
    SERIOUS = "SERIOUS"
    REFLECTIVE = "REFLECTIVE"
    CELEBRATING = "CELEBRATING"


class AttachmentKind(StrEnum):
    """Where a text that goes with a question came from."""

    TITLE = "TITLE"
    SELECTION = "SELECTION"
    WINDOW = "WINDOW"
    REGION = "REGION"
    CLIPBOARD = "CLIPBOARD"
    FILE = "FILE"


class ToolOutcome(StrEnum):
    """How a call of a tool ended."""

    SUCCESS = "SUCCESS"
    FAILED = "FAILED"
    BLOCKED = "BLOCKED"


class Breakpoint(StrEnum):
    """A kind of natural pause, at which a nudge may show."""

    RETURN = "RETURN"
    LULL = "LULL"
    LEFT_APP = "LEFT_APP"


class NudgeOutcome(StrEnum):
    """What came of a nudge."""

    ACCEPTED = "ACCEPTED"
    HEEDED = "HEEDED"  # with no click: the user took the break
    SNOOZED = "SNOOZED"
    DISMISSED = "DISMISSED"
    IGNORED = "IGNORED"  # the user worked on while it showed
    UNSEEN = "UNSEEN"  # nobody was there, or it had to go
    NEVER = "NEVER"
    # To the question of what is in the way:
    BAD_TIME = "BAD_TIME"
    TOO_OFTEN = "TOO_OFTEN"


class WorkStatus(StrEnum):
    """How far an item of background work has come."""

    PENDING = "PENDING"
    RUNNING = "RUNNING"
    DONE = "DONE"
    FAILED = "FAILED"


class Remedy(StrEnum):
    """The fix that an error offers as a button."""

    GET_MODEL = "GET_MODEL"
    MODEL_SETTINGS = "MODEL_SETTINGS"
    LEAVE_PRIVACY_MODE = "LEAVE_PRIVACY_MODE"
    VOICE_SETTINGS = "VOICE_SETTINGS"
    SENSES_SETTINGS = "SENSES_SETTINGS"
