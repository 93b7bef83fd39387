from assistant.base.setting import Choice
from assistant.core.extension.knobs import Knob

EDIT_SELECTION, SETTINGS_PAGE = "EDIT_SELECTION", "Writing"
TOUCH = Choice(
    "writing.touch",
    "even",
    "How freely it rewords",
    "For Shorter, Change tone and In my voice. Until you choose, self-tuning tries the others now and then.",
    options={"light": "As little as it can", "even": "As it sees fit", "bold": "Freely"},
    is_tunable=True,
)
PROMPT = Knob(
    "prompt",
    "The prompt for rewording",
    "suggestion",
    (TOUCH,),
    "SELECT created_at, is_taken_up, touch FROM writing_trials",
    steps=lambda _: ((each,) for each in TOUCH.options),
    picks=lambda values, seen: [each.facts == values for each in seen],
)
