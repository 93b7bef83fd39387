"""Under which guardrails the library's own texts are checked: briefs, cards and the wiki's summaries."""

from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.rules import Scope
from assistant.features.library.data import LIBRARY_DATA

OCCASION = Occasion(0, frozenset({LIBRARY_DATA}), "", Scope.BRIEFS)
