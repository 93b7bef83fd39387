"""The first step of a turn: is this a command, or a question?"""

from dataclasses import dataclass
from enum import Enum, auto

from assistant.core.commands.router import Route
from assistant.core.language.crisis import speaks_of_self_harm


class Handling(Enum):
    """How a turn is to be answered."""

    COMMAND = auto()  # by running the route's calls, or by asking for what they lack
    HELP_LINE = auto()  # by the line for words about self-harm, and nothing else
    QUESTION = auto()  # from evidence, and by a model where there is one


@dataclass(frozen=True)
class Understanding:
    """What the user's words ask for."""

    handling: Handling
    question: str
    route: Route


def understand(
    question: str,
    route: Route,
    *,
    has_model: bool,
    has_capable_model: bool,
    to_model: bool,
) -> Understanding:
    """Decides from the router's reading. With `to_model`, the user has asked for the model in any case."""
    if to_model:
        handling = Handling.QUESTION
    elif route.is_command or (route.question and not has_model):
        handling = Handling.COMMAND
    elif speaks_of_self_harm(question) and not has_capable_model:  # a weak model would improvise
        handling = Handling.HELP_LINE
    else:
        handling = Handling.QUESTION
    return Understanding(handling, question, route)
