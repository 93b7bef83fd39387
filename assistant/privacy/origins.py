"""Erasing a thing also erases the words in a chat that made it."""

from typing import Any

from sqlalchemy import (
    ColumnElement,
    Delete,
    Select,
    Update,
    case,
    column,
    delete,
    exists,
    func,
    select,
    update,
)
from sqlalchemy import table as bare_table

from assistant.base.values import Sender
from assistant.store.blanking import ERASED
from assistant.store.schema import Table
from assistant.store.tables import (
    TITLE_LENGTH,
    Conversation,
    InteractionSession,
    LLMRequest,
    LLMResponse,
    Message,
    ToolExecution,
)

WORDS_ERASED = "These words were erased with what they made."
TELLING_FROM = 16  # characters
QUOTED_START = 80  # characters
_SEARCH_ITEMS = bare_table("search_items", column("kind"), column("ref_id"))


def origins_of(table: type[Table], rows: ColumnElement[bool]) -> list[Delete | Update]:
    """The statements that blank the words that made these rows. Run them just before deleting the rows."""
    steps = table.made_by(rows)
    if steps is None:
        return []
    record = _blank_record(steps, WORDS_ERASED).values(undo_call=None)
    return [*_blank_turns(steps, WORDS_ERASED), record, *_blank_quotations(table, rows)]


def _blank_quotations(table: type[Table], rows: ColumnElement[bool]) -> list[Update]:
    words = table.quoted_as()
    if words is None:
        return []

    def blank(quoting: type[Table], text: Any) -> Update:
        # A list shows only the start of a long text. A few words can stand anywhere by chance.
        start = func.substr(words, 1, QUOTED_START)
        telling = case((func.length(words) < TELLING_FROM, "“" + words + "”"), else_=start)
        is_quoted = func.instr(text, telling) > 0
        quoted = select(func.json_group_array(func.json_object("text", words))).where(rows, is_quoted)
        without = func.without_arguments(text, quoted.correlate(quoting).scalar_subquery())
        quotes_any = exists().where(rows, is_quoted).correlate(quoting)
        return update(quoting).where(quotes_any).values({text: without})

    answers = blank(Message, Message.text).where(Message.sender == Sender.ASSISTANT)
    return [blank(ToolExecution, ToolExecution.result_summary), answers]


def own_words_of(step_id: int, result: str) -> list[Delete | Update]:
    """The statements that blank a call that erased something by naming it. It can still be undone."""
    steps = ToolExecution.tool_exec_id == step_id
    return [*_blank_turns(steps, result), _blank_record(steps, result)]


def _blank_record(steps: ColumnElement[bool], result: str) -> Update:
    chosen = select(ToolExecution.tool_exec_id).where(steps).correlate(None)
    blank = update(ToolExecution).where(ToolExecution.tool_exec_id.in_(chosen))
    return blank.values(tool_args={}, action=ERASED, result_summary=result, result_details="")


def _blank_turns(steps: ColumnElement[bool], result: str) -> list[Delete | Update]:
    """A command is nothing but those words. A turn with a model may be about more, and keeps the rest."""
    turns = select(ToolExecution.session_id).where(steps).correlate(None)
    commands = select(InteractionSession.session_id).where(
        InteractionSession.session_id.in_(turns), InteractionSession.is_command
    )
    # The words are those of the calls' arguments.
    arguments = select(func.json_group_array(func.json(ToolExecution.tool_args))).where(steps).correlate(None)
    of_commands = update(Message).where(Message.session_id.in_(commands))

    def without_words(text: Any) -> Any:
        return func.without_arguments(text, arguments.scalar_subquery())

    requests = select(LLMRequest.llm_request_id).where(LLMRequest.session_id.in_(turns))
    replies = update(LLMResponse).where(LLMResponse.llm_request_id.in_(requests))
    unname, rename = _retitle(turns)
    return [
        unname,
        of_commands.where(Message.sender == Sender.USER).values(text=ERASED),
        of_commands.where(Message.sender == Sender.ASSISTANT).values(text=result),
        update(Message)
        .where(Message.session_id.in_(turns))
        .values(text=without_words(Message.text), reasoning=without_words(Message.reasoning)),
        replies.where(LLMResponse.suggested_tool.is_not(None)).values(
            response_text="", suggested_tool_args=None
        ),
        replies.values(response_text=without_words(LLMResponse.response_text)),
        rename,
        *_index_again(turns),
    ]


def _retitle(turns: Select[int]) -> tuple[Update, Update]:
    """Before and after the blanking. A chat that is named after such words gets its next question's."""
    questions = select(func.one_line(Message.text, TITLE_LENGTH)).join(InteractionSession)
    questions = questions.where(
        InteractionSession.conversation_id == Conversation.conversation_id, Message.sender == Sender.USER
    )
    named_after = questions.where(
        Message.session_id.in_(turns), func.one_line(Message.text, TITLE_LENGTH) == Conversation.title
    )
    first_left = questions.where(Message.text != ERASED).order_by(Message.message_id).limit(1)
    unnamed = update(Conversation).where(Conversation.title == ERASED, exists(first_left))
    return (
        update(Conversation).where(exists(named_after)).values(title=ERASED),
        unnamed.values(title=first_left.scalar_subquery()),
    )


def _index_again(turns: Select[int]) -> list[Delete | Update]:
    """Triggers do the rest: the first blanks what quoted these turns, the second indexes what is left."""
    touch = update(InteractionSession).where(InteractionSession.session_id.in_(turns))
    return [
        delete(_SEARCH_ITEMS).where(_SEARCH_ITEMS.c.kind == "chat", _SEARCH_ITEMS.c.ref_id.in_(turns)),
        touch.values(result_status=InteractionSession.result_status),
    ]
