"""A scripted HTTP server on loopback, for faults and for replies that the starter model cannot give."""

import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

CUT = object()  # drop the connection
SELF_DESCRIPTIONS = ("/props", "/api/tags")  # unless scripted, it is neither llama.cpp nor Ollama
DONE = "data: [DONE]\n\n"


def chunk(content=None, finish=None, **delta):
    if content is not None:
        delta["content"] = content
    return event({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]})


def event(data):
    return f"data: {json.dumps(data, ensure_ascii=False)}\n\n"


@dataclass
class Reply:
    """A scripted response. Each step is text or bytes to send, an Event to wait for, or CUT."""

    steps: list
    status: int = 200
    content_type: str = "text/event-stream"
    headers: dict | None = None


def stream(*steps):
    return Reply(list(steps))


def says(*pieces):
    return stream(*map(chunk, pieces), chunk(finish="stop"), DONE)


def piece(name=None, arguments=None, **more):
    """Makes a chunk with a part of a tool call."""
    function = {
        key: value for key, value in {"name": name, "arguments": arguments}.items() if value is not None
    }
    return chunk(tool_calls=[{"function": function, **more}])


def calls(name, **arguments):
    return stream(piece(name, json.dumps(arguments), index=0, id="call_1"), chunk(finish="tool_calls"), DONE)


def json_reply(body, status=200, **headers):
    return Reply([json.dumps(body)], status, "application/json", headers)


def refuses(status, message="No.", **headers):
    return json_reply({"error": {"message": message}}, status, **headers)


@dataclass
class Request:
    """A request that the server has received, with its body parsed."""

    method: str
    path: str
    headers: object
    body: object


class ScriptedServer:
    """Notes each request, and answers from `routes` by the end of its path, or else with the next reply."""

    def __init__(self):
        self.requests = []
        self.replies = []
        self.routes = {}
        self.never = threading.Event()  # set only when the server closes
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.script = self
        self.port = self._http.server_port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = f"{self.origin}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def will(self, *replies):
        self.replies += replies

    def reply_to(self, request):
        if request.path in SELF_DESCRIPTIONS and request.path not in self.routes:
            return refuses(404)
        self.requests.append(request)
        for ending, reply in self.routes.items():
            if request.path.endswith(ending):
                return reply(request) if callable(reply) else reply
        return self.replies.pop(0) if self.replies else refuses(404, "Nothing is scripted.")

    @property
    def last_messages(self):
        return [(message["role"], message["content"]) for message in self.requests[-1].body["messages"]]

    def close(self):
        self.never.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    """Sends the script's reply to one request, step by step."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        is_form = "urlencoded" in self.headers.get("Content-Type", "")
        body = dict(parse_qsl(body.decode())) if is_form else json.loads(body or "null")
        reply = self.server.script.reply_to(Request(self.command, self.path, self.headers, body))
        self.close_connection = True
        with contextlib.suppress(OSError):
            self.send_response(reply.status)
            headers = {
                "Content-Type": reply.content_type,
                "Transfer-Encoding": "chunked",
                "Connection": "close",
            }
            for name, value in (headers | (reply.headers or {})).items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            for step in reply.steps:
                if step is CUT:
                    return
                if isinstance(step, threading.Event):
                    step.wait(120)
                else:
                    data = step.encode() if isinstance(step, str) else step
                    self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
            self.wfile.write(b"0\r\n\r\n")

    do_POST = do_GET

    def log_message(self, *_):
        pass
