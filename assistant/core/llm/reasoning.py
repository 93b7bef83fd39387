"""Splits a model's reasoning off the start of its streamed answer."""

OPEN = "<think>"
CLOSE = "</think>"


class ThinkSplitter:
    """Separates a leading <think> block from the answer, however the stream cuts the tags.

    A tag later in the answer is the answer's own text.
    """

    def __init__(self) -> None:
        self._held = ""
        self._thinking = False
        self._answering = False

    def feed(self, text: str) -> tuple[str, str]:
        """Takes the next chunk, and returns the reasoning and the answer that are now certain."""
        if self._answering:
            return "", text
        self._held += text
        reasoning = ""
        while True:
            if self._thinking:
                thought, closed, rest = self._held.partition(CLOSE)
                if not closed:
                    certain = len(thought) - begun_tag_length(thought, CLOSE)
                    self._held = thought[certain:]
                    return reasoning + thought[:certain], ""
                reasoning += thought
                self._held = rest
                self._thinking = False
            start = self._held.lstrip()
            if start.startswith(OPEN):
                self._held = start.removeprefix(OPEN)
                self._thinking = True
            elif OPEN.startswith(start):
                return reasoning, ""
            else:
                self._held = ""
                self._answering = True
                return reasoning, start

    def finish(self) -> tuple[str, str]:
        """Returns the reasoning and the answer that were still held back when the stream ended."""
        held = self._held
        self._held = ""
        if self._thinking:
            return held, ""
        return "", held.lstrip()


def begun_tag_length(text: str, tag: str) -> int:
    """Returns how many of the text's last characters are the beginning of the tag."""
    for length in range(len(tag), 0, -1):
        if text.endswith(tag[:length]):
            return length
    return 0
