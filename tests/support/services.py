"""Local stand-ins for Notion, Granola and Fathom, which follow their published descriptions."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

from tests.support.server import ScriptedServer, json_reply

KEY = "key_0f3b7c1d9e"
PAGE_SIZE = 2  # whatever is asked for, so that every list has several pages
LONG_AGO = datetime(2025, 3, 1, 9, tzinfo=UTC)


def day(number):
    return (LONG_AGO + timedelta(days=number)).isoformat().replace("+00:00", "Z")


def paged(entries, cursor):
    """One page of a list, and the cursor of the next."""
    start = int(cursor or 0)
    end = start + PAGE_SIZE
    return entries[start:end], str(end) if end < len(entries) else None


class Service:
    """`faults` has replies that are given once each, in turn, to the requests whose path has their key."""

    name = ""

    def __init__(self):
        self.server = ScriptedServer()
        self.server.routes[""] = self._reply
        self.items = {}
        self.faults = {}
        self.key = KEY
        self.on_request = lambda request: None

    def asked(self, part):
        return [request.path for request in self.server.requests if part in request.path]

    def has_the_key(self, request):
        return request.headers.get("Authorization") == f"Bearer {self.key}"

    def _reply(self, request):
        self.on_request(request)
        if not self.has_the_key(request):
            return json_reply({"code": "unauthorized"}, 401)
        for part, replies in self.faults.items():
            if part in request.path and replies:
                return replies.pop(0)
        address = urlsplit(request.path)
        found = self.answer(address.path, dict(parse_qsl(address.query)), request)
        return json_reply({}, found) if isinstance(found, int) else json_reply(found)

    def answer(self, path, query, request):
        """A body, or the status of an error."""
        raise NotImplementedError


class NotionService(Service):
    """Its search leaves out the `unindexed` pages, as the real one may."""

    name = "notion"

    def __init__(self):
        super().__init__()
        self.texts = {}
        self.unindexed = set()

    @staticmethod
    def key_of(number):
        return f"{number:08x}-aaaa-bbbb-cccc-{0:012x}"

    def add(self, number, title, text, edited=None, **properties):
        key = self.key_of(number)
        name = {"id": "title", "type": "title", "title": [{"type": "text", "plain_text": title}]}
        self.items[key] = {
            "object": "page",
            "id": key,
            "last_edited_time": edited or day(number),
            "in_trash": False,
            "url": f"https://www.notion.so/{key.replace('-', '')}",
            "properties": {"Name": name, **properties},
        }
        self.texts[key] = {"markdown": text, "truncated": False, "unknown_block_ids": []}
        return key

    def answer(self, path, query, request):
        if not request.headers.get("Notion-Version"):
            return 400
        if (request.method, path) == ("POST", "/v1/search"):
            assert request.body["sort"] == {"timestamp": "last_edited_time", "direction": "descending"}
            found = [page for key, page in self.items.items() if key not in self.unindexed]
            found = [page for page in found if not page.get("in_trash")]
            found.sort(key=lambda page: page.get("last_edited_time", ""), reverse=True)
            results, cursor = paged(found, request.body.get("start_cursor"))
            return {"object": "list", "results": results, "next_cursor": cursor, "has_more": bool(cursor)}
        key, is_text = re.fullmatch(r"/v1/pages/([\w-]+)(/markdown)?", path).groups()
        return (self.texts if is_text else self.items).get(key, 404)


class GranolaService(Service):
    """The transcripts of the notes that are `too_large` come only page by page."""

    name = "granola"
    FOLDERS = tuple({"id": f"fol_{name}", "name": name} for name in ("Hiring", "Personal", "Sales"))

    def __init__(self):
        super().__init__()
        self.too_large = set()

    @staticmethod
    def key_of(number):
        return f"not_{number:014}"

    def add(self, number, title, text, edited=None, summary="It went well.", folder="Sales"):
        key = self.key_of(number)
        said = [("speaker", "Hello there."), ("microphone", text), ("speaker", "Goodbye.")]
        self.items[key] = {
            "id": key,
            "title": title,
            "owner": {"name": None, "email": "ola@example.com"},
            "created_at": day(number),
            "updated_at": edited or day(number),
            "summary_text": summary,
            "summary_markdown": summary,
            "attendees": [{"name": "Ines Okafor", "email": "ines@example.com"}],
            "folder_membership": [{"id": f"fol_{folder}"}],
            "transcript": [
                {"speaker": {"source": source}, "text": words, "start_time": day(number + at / 1440)}
                for at, (source, words) in enumerate(said)
            ],
        }
        return key

    def answer(self, path, query, request):
        def page_of(name, entries):
            found, cursor = paged(entries, query.get("cursor"))
            return {name: found, "hasMore": bool(cursor), "cursor": cursor}

        if path == "/v1/folders":
            return page_of("folders", self.FOLDERS)
        if path == "/v1/notes":
            return page_of("notes", self._listed(query)) if int(query["page_size"]) <= 30 else 400
        key, is_transcript = re.fullmatch(r"/v1/notes/(\w+)(/transcript)?", path).groups()
        if key not in self.items:
            return 404
        note = self.items[key]
        if is_transcript:
            return page_of("transcript", note["transcript"])
        if query.get("include") != "transcript":
            return note | {"transcript": None}
        return 413 if key in self.too_large else note

    def _listed(self, query):
        notes = [note for note in self.items.values() if note["updated_at"] > query.get("updated_after", "")]
        if folder_id := query.get("folder_id"):
            notes = [note for note in notes if {"id": folder_id} in note["folder_membership"]]
        notes.sort(key=lambda note: note["created_at"], reverse=True)
        return [
            {field: note[field] for field in ("id", "title", "created_at", "updated_at")} for note in notes
        ]


class FathomService(Service):
    """Its key comes in a header of its own."""

    name = "fathom"

    @staticmethod
    def key_of(number):
        return str(9000 + number)

    def has_the_key(self, request):
        return request.headers.get("X-Api-Key") == self.key

    def add(self, number, title, text, edited=None, actions=()):
        key = self.key_of(number)
        meeting = {
            "recording_id": int(key),
            "title": title,
            "created_at": edited or day(number),
            "calendar_invitees": [{"name": "Ines Okafor", "email": "ines@example.com"}],
            "action_items": list(actions),
        }
        said = [{"speaker": {"display_name": "Ines Okafor"}, "text": text, "timestamp": "00:05:32"}]
        self.items[key] = {
            "meeting": meeting,
            "transcript": {"transcript": said if text else []},
            "summary": {"summary": {"template_name": "general", "markdown_formatted": "## Purpose\nA call."}},
        }
        return key

    def answer(self, path, query, request):
        if path == "/external/v1/meetings":
            meetings = [item["meeting"] for item in self.items.values()]
            meetings = [each for each in meetings if each["created_at"] > query.get("created_after", "")]
            meetings.sort(key=lambda each: each["created_at"], reverse=True)
            items, cursor = paged(meetings, query.get("cursor"))
            return {"limit": PAGE_SIZE, "items": items, "next_cursor": cursor}
        key, part = re.fullmatch(r"/external/v1/recordings/(\d+)/(transcript|summary)", path).groups()
        return self.items[key][part] if key in self.items else 404


SERVICES = {kind.name: kind for kind in (NotionService, GranolaService, FathomService)}
