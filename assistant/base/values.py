"""Enumerations whose names are stored in the database. Add to them; never rename."""

from enum import StrEnum


class Trigger(StrEnum):
    USER_HOTKEY = "USER_HOTKEY"
    UI_CLICK = "UI_CLICK"
    VOICE = "VOICE"
    COMMAND_LINE = "COMMAND_LINE"
    PROACTIVE = "PROACTIVE"


class Result(StrEnum):
    SUCCESS = "SUCCESS"
    FAILED = "FAILED"
    CANCELED = "CANCELED"


class Sender(StrEnum):
    USER = "USER"
    ASSISTANT = "ASSISTANT"


class RequestStatus(StrEnum):
    SUCCESS = "SUCCESS"
    TIMEOUT = "TIMEOUT"
    AUTH_FAILED = "AUTH_FAILED"
    SERVER_DOWN = "SERVER_DOWN"
    RATE_LIMITED = "RATE_LIMITED"
    REJECTED = "REJECTED"
    CANCELED = "CANCELED"


class Permission(StrEnum):
    MIC = "MIC"
    CAMERA = "CAMERA"
    SCREEN = "SCREEN"


class PermissionStatus(StrEnum):
    GRANTED = "GRANTED"
    DENIED = "DENIED"
    UNKNOWN = "UNKNOWN"


class EmotionState(StrEnum):
    STRESSED = "STRESSED"
    FOCUSED = "FOCUSED"
    NEUTRAL = "NEUTRAL"


class Ability(StrEnum):
    """What some desktops withhold."""

    WINDOWS = "WINDOWS"
    IDLE = "IDLE"
    SELECTION = "SELECTION"
    ASKED_SELECTION = "ASKED_SELECTION"  # at least once a window of ours has the focus
    TYPING = "TYPING"


class Tone(StrEnum):
    CURIOUS = "CURIOUS"
    ENCOURAGING = "ENCOURAGING"
    FOCUSED = "FOCUSED"
    PLAYFUL = "PLAYFUL"
    SERIOUS = "SERIOUS"
    REFLECTIVE = "REFLECTIVE"
    CELEBRATING = "CELEBRATING"


class AttachmentKind(StrEnum):
    TITLE = "TITLE"
    SELECTION = "SELECTION"
    WINDOW = "WINDOW"
    REGION = "REGION"
    CLIPBOARD = "CLIPBOARD"
    FILE = "FILE"


class ToolOutcome(StrEnum):
    SUCCESS = "SUCCESS"
    FAILED = "FAILED"
    BLOCKED = "BLOCKED"


class Breakpoint(StrEnum):
    RETURN = "RETURN"
    LULL = "LULL"
    LEFT_APP = "LEFT_APP"


class NudgeOutcome(StrEnum):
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
