import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.ui.chat.markdown import Code, Prose, to_blocks

PIECES = [
    "<img src=x>",
    "<b>",
    "![a](http://x/y)",
    "[a](file:///etc)",
    "[a](javascript:x)",
    "<file:///a>",
    '"',
]
PIECES += [
    "\n",
    "\n\n",
    "```",
    "    ",
    "- ",
    "1. ",
    "> ",
    "|a|\n|-|\n",
    "*",
    "`",
    "# ",
    "text",
    "$",
    "$$",
    "^",
    "_{",
]
SAFE_TAGS = {
    *[
        "p",
        "a",
        "br",
        "hr",
        "em",
        "strong",
        "s",
        "code",
        "ul",
        "ol",
        "li",
        "span",
        "sup",
        "sub",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    ],
    *(f"h{n}" for n in range(1, 7)),
}


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_text_makes_an_image_raw_html_or_a_link_outside_the_web(markdown):
    html = "".join(block.html for block in to_blocks(markdown) if isinstance(block, Prose))
    assert set(re.findall(r"<(\w+)", html)) <= SAFE_TAGS
    assert all(target.startswith("http://") for target in re.findall(r'href="([^"]*)', html))


def test_code_in_a_list_is_a_block_and_the_numbering_goes_on():
    first, code, second = to_blocks("3. Run\n   ```sh\n   ls\n   ```\n4. Read")
    assert code == Code("ls", "sh", depth=1)
    assert 'start="3"' in first.html and 'start="4"' in second.html


def test_an_unfinished_fence_is_already_code():
    assert to_blocks("```py\nx = ") == [Code("x = ", "py")]


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (r"$E = mc^2$", "E = mc<sup>2</sup>"),
        (r"\[x_{1} = \frac{-b \pm \sqrt{b^2}}{2a}\]", "x<sub>1</sub> = (-b ± √(b<sup>2</sup>))/(2a)"),
        (r"$$\boxed{\tfrac{1}{2} \times 50%}$$", "1/2 × 50%"),
        (r"$2\frac{1}{2}$", "2 1/2"),
        (r"$\frac{1}{2}x + \frac{a}{b}^2$", "(1/2)x + (a/b)<sup>2</sup>"),
        (r"$\sqrt[3]{8} = \binom{2}{1}$", "<sup>3</sup>√(8) = C(2, 1)"),
        (r"$e^{-x^2}$", "e<sup>-x^2</sup>"),
        (r"\(a < \unheardof\)", "a &lt; unheardof"),
        ("From $5 to $10, or US$7/$8", "From $5 to $10, or US$7/$8"),
        ("`$a^2$`", "<code>$a^2$</code>"),
    ],
)
def test_maths_is_legible_and_prices_stay(markdown, shown):
    [block] = to_blocks(markdown)
    assert re.sub("</?(?:p|span)[^>]*>", "", block.html).strip() == shown


def test_bars_in_a_formula_part_no_cells():
    [block] = to_blocks("| a | b |\n|:-:|--:|\n| $|x|$ | last |")
    assert re.findall(r'<td align="(\w+)">(?:<span[^>]*>)?([^<]*)', block.html) == [
        ("center", "|x|"),
        ("right", "last"),
    ]
