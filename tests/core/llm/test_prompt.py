from hypothesis import given
from hypothesis import strategies as st

from assistant.core.llm.prompt import EarlierTurn, Outline, build_prompt, estimate_tokens
from assistant.core.llm.reasoning import ThinkSplitter
from assistant.privacy.sharing import Clearance, Part

fragments = st.lists(st.sampled_from(["<think>", "</think>", "<", "</", "think", ">", " ", "\n", "a", "語"]))


def split(pieces):
    splitter = ThinkSplitter()
    reasoning, answer = zip(*map(splitter.feed, pieces), splitter.finish(), strict=True)
    return "".join(reasoning), "".join(answer)


@given(fragments.map("".join), st.data())
def test_reasoning_is_split_the_same_however_the_stream_is_cut(text, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)))))
    assert split(text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)) == split([text])


def test_only_a_leading_tag_is_reasoning():
    assert split([" <think>a</think> b"]) == ("a", "b")
    assert split(["Write <think>a</think>."]) == ("", "Write <think>a</think>.")
    assert split(["<think>cut off </th"]) == ("cut off </th", "")
    assert split(["<"]) == ("", "<")


@given(
    st.lists(st.tuples(st.text(max_size=300), st.text(max_size=300))),
    st.text(max_size=50),
    st.integers(400, 3000),
)
def test_a_prompt_keeps_the_question_and_the_newest_whole_turns_within_budget(history, question, context):
    turns = [EarlierTurn([Part(asked)], [], Part(answer)) for asked, answer in history]
    outline = Outline([Part("Be brief.")], Part(question), history=turns)
    prompt = build_prompt(outline, Clearance("", frozenset()), context)
    texts = [message["content"] for message in prompt.messages]
    assert texts == [
        "Be brief.",
        *(text for turn in history[prompt.turns_left_out :] for text in turn),
        question,
    ]
    assert sum(map(estimate_tokens, texts)) == prompt.tokens <= context - context // 4
