OPEN, CLOSE = "<think>", "</think>"


class ThinkSplitter:
    """Separates a leading <think> block from the answer, however the stream cuts the tags.

    A tag later in the answer is the answer's own text.
    """

    def __init__(self) -> None:
        self._held = ""
        self._thinking = False
        self._answering = False

    def feed(self, text: str) -> tuple[str, str]:
        """Returns the (reasoning, answer) that is now certain."""
        if self._answering:
            return "", text
        self._held += text
        reasoning = ""
        while True:
            if self._thinking:
                thought, closed, rest = self._held.partition(CLOSE)
                if not closed:
                    certain = len(thought) - _unfinished_tag_length(thought)
                    self._held = thought[certain:]
                    return reasoning + thought[:certain], ""
                reasoning, self._held, self._thinking = reasoning + thought, rest, False
            start = self._held.lstrip()
            if start.startswith(OPEN):
                self._held, self._thinking = start.removeprefix(OPEN), True
            elif OPEN.startswith(start):
                return reasoning, ""
            else:
                self._held, self._answering = "", True
                return reasoning, start

    def finish(self) -> tuple[str, str]:
        held, self._held = self._held, ""
        return (held, "") if self._thinking else ("", held.lstrip())


def _unfinished_tag_length(text: str) -> int:
    return next((size for size in range(len(CLOSE) - 1, 0, -1) if text.endswith(CLOSE[:size])), 0)
