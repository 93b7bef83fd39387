"""How freely the actions reword a text, and how self-tuning tries the other choices."""

from collections.abc import Sequence

from assistant.base.setting import Choice
from assistant.core.extension.knobs import Knob, Observation, Values

EDIT_SELECTION = "EDIT_SELECTION"  # the action whose hotkey opens the menu
SETTINGS_PAGE = "Writing"
TOUCH = Choice(
    "writing.touch",
    "even",
    "How freely it rewords",
    "For Shorter, Change tone and In my voice. Until you choose, self-tuning tries the others now and then.",
    options={"light": "As little as it can", "even": "As it sees fit", "bold": "Freely"},
    is_tunable=True,
)


def _every_touch(_: Values) -> list[Values]:
    return [(touch,) for touch in TOUCH.options]


def _made_with(touch: Values, trials: Sequence[Observation]) -> list[bool]:
    return [trial.facts == touch for trial in trials]


PROMPT = Knob(
    "prompt",
    "The prompt for rewording",
    "suggestion",
    (TOUCH,),
    "SELECT created_at, is_taken_up, touch FROM writing_trials",
    steps=_every_touch,
    picks=_made_with,
)
