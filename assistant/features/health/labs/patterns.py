"""Regular expressions for what labs print, made of the parts in `english/health_lab_results.txt`."""

import re
from functools import cache

from assistant.base.wordings import any_of

_PART = re.compile(r"\{([a-z_]+)\}")


@cache
def lab_pattern(template: str) -> re.Pattern[str]:
    """Compiles a regular expression in which `{unit}`, say, stands for any line of the section `unit`."""
    return re.compile(_PART.sub(lambda part: any_of("health_lab_results", part[1]), template))
