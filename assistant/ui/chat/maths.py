"""LaTeX as text that can be read: its symbols as Unicode, and its powers and indices raised and lowered."""

import re
from functools import cache
from html import escape, unescape
from typing import Any

LONGEST = 2000  # characters of one formula
# Stand-ins for the tags, which pass through the converter and `escape`.
_TAGS = {"\ue000": "<sup>", "\ue001": "</sup>", "\ue002": "<sub>", "\ue003": "</sub>"}
_SCRIPT = re.compile(r"(?<!\\)([_^])\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+|[^\s{}\\])")
# A fraction between its stand-ins, with the digit or the factor that stands right beside it.
_FRACTION = re.compile(r"([\w)\ue001\ue003]? ?)\ue004([^\ue004\ue005]*)\ue005(?=( ?[\w(√\ue000\ue004]?))")
_ONE_TERM = re.compile(r"[\w.√\ue000-\ue003]+|\([^()]*\)")


def as_html(latex: str) -> str:
    """What cannot be converted stays as it was written."""
    if len(latex) > LONGEST:
        return escape(latex)
    try:
        text = _converter().latex_to_text(_with_scripts_marked(_plainer(latex)))
    except Exception:  # the converter raises errors of many kinds
        return escape(latex)
    while (plainer := _FRACTION.sub(_set_apart, text)) != text:
        text = plainer
    lines = [escape(" ".join(line.split())) for line in text.splitlines() if line.strip()]
    return "<br>".join(lines).translate(str.maketrans(_TAGS)) or escape(latex)


def as_plain(latex: str) -> str:
    marked = as_html(latex).replace("<sup>", "^").replace("<sub>", "_").replace("<br>", " ")
    return unescape(re.sub("</su[pb]>", "", marked))


def _plainer(latex: str) -> str:
    """Without what only sets sizes and frames. A bare % would begin a comment."""
    latex = re.sub(r"\\[dt]frac\b", r"\\frac", latex)
    latex = re.sub(r"\\[dt]?binom\s*\{([^{}]*)\}\s*\{([^{}]*)\}", r"C(\1, \2)", latex)
    latex = re.sub(r"\\(?:boxed|displaystyle|operatorname|left|right|[bB]igg?[lr]?)(?![A-Za-z])", "", latex)
    latex = re.sub(
        r"(\\(?!frac|sqrt)[A-Za-z]+) (?=[^{])", r"\1{} ", latex
    )  # or the space after a symbol is lost
    return re.sub(r"(?<!\\)%", r"\\%", latex)


def _with_scripts_marked(latex: str) -> str:
    """Qt raises a text only once, so a power within a power keeps its ^."""

    def mark(script: re.Match[str]) -> str:
        opening, closing = ("\ue000", "\ue001") if script[1] == "^" else ("\ue002", "\ue003")
        return f"{{}}{opening}{{{_SCRIPT.sub(_in_line, script[2])}}}{closing}"

    return _SCRIPT.sub(mark, latex)


def _in_line(script: re.Match[str]) -> str:
    inner = _SCRIPT.sub(_in_line, script[2])
    return f"{script[1]}{inner}" if len(inner.strip("{}")) == 1 else f"{script[1]}({inner})"


def _set_apart(found: re.Match[str]) -> str:
    """Keeps "2 1/2" from reading as 21/2, and "(1/2)x" as 1/(2x)."""
    before, fraction, after = found.groups()
    if before.strip().isdecimal() and re.fullmatch(r"\d+/\d+", fraction) and not after.strip():
        return f"{before.strip()} {fraction}"
    return f"{before}({fraction})" if before.strip() or after.strip() else f"{before}{fraction}"


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

    context = get_default_latex_context_db()
    own = [MacroTextSpec("frac", _fraction), MacroTextSpec("sqrt", _root)]
    context.add_context_category("own", macros=own, prepend=True)
    context.set_unknown_macro_spec(MacroTextSpec("", _by_its_name))
    return LatexNodes2Text(context, strict_latex_spaces=True)


def _fraction(node: Any, l2tobj: Any) -> str:
    """With brackets, where "a+b/c" would mean something else."""
    top, bottom = (l2tobj.node_arg_to_text(node, place).strip() for place in (0, 1))
    if not _ONE_TERM.fullmatch(top):
        top = f"({top})"
    if not (bottom.isdecimal() or len(bottom) == 1):
        bottom = f"({bottom})"
    return f"\ue004{top}/{bottom}\ue005"


def _root(node: Any, l2tobj: Any) -> str:
    degree = node.nodeargd.argnlist[0]
    raised = f" \ue000{l2tobj.nodelist_to_text(degree.nodelist)}\ue001" if degree else ""
    return f"{raised}√({l2tobj.node_arg_to_text(node, 1).strip()})"


def _by_its_name(node: Any) -> str:
    """The converter would drop it in silence."""
    return f" {node.macroname} "
