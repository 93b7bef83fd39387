"""WHOOP and Withings on loopback, as their published descriptions have them."""

import secrets
import time
from http.client import HTTPConnection
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.server import ScriptedServer, json_reply

CLIENT = {"client_id": "my-app", "client_secret": "my-very-secret"}
WHOOP_LARGEST_PAGE = 25
WITHINGS_PAGE = 10


class _Api(ScriptedServer):
    """A server that signs a user in with OAuth, and can be told to fail."""

    def __init__(self):
        super().__init__()
        self.faults = {}  # by the number of the request: a reply, or a function that is called first
        self.lifetime = 3600
        self.renewals = 0
        self.access = None
        self.refresh = None
        self._granted = None

    def consent(self, address):
        """The user agrees. Gives the address at which the browser ends."""
        asked = dict(parse_qsl(urlsplit(address).query))
        assert urlsplit(address).path == self.consent_path and len(asked["state"]) == 8
        assert (asked["response_type"], asked["scope"]) == ("code", self.scope)
        self._granted = {"code": secrets.token_hex(8), "redirect_uri": asked["redirect_uri"]}
        return (
            f"{asked['redirect_uri']}?{urlencode({'code': self._granted['code'], 'state': asked['state']})}"
        )

    def _tokens(self, form):
        """Grants new tokens, or None. A code works once, and a renewal kills both old tokens."""
        is_renewal = form.get("grant_type") == "refresh_token"
        needed = {"refresh_token": self.refresh} if is_renewal else self._granted or {"code": None}
        if not (CLIENT | needed).items() <= form.items():
            return None
        self.access = secrets.token_hex(16)
        self.refresh = secrets.token_hex(16)
        self._granted = None
        if is_renewal:
            self.renewals += 1
        return {"access_token": self.access, "refresh_token": self.refresh, "expires_in": self.lifetime}

    def reply_to(self, request):
        self.requests.append(request)
        fault = self.faults.pop(len(self.requests), None)
        fault = fault() if callable(fault) else fault
        return fault or self._answer(request, request.headers.get("Authorization") == f"Bearer {self.access}")

    def fail_next(self, reply, after=0):
        self.faults[len(self.requests) + 1 + after] = reply


class Whoop(_Api):
    """WHOOP's API, which serves the `records` that a test gives it."""

    name = "whoop"
    consent_path = "/oauth/oauth2/auth"
    scope = "read:cycles read:recovery read:sleep read:workout offline"

    def _answer(self, request, is_signed_in):
        parts = urlsplit(request.path)
        if parts.path == "/oauth/oauth2/token":
            tokens = self._tokens(request.body)
            return json_reply(tokens) if tokens else json_reply({"error": "invalid_grant"}, 400)
        query = dict(parse_qsl(parts.query))
        if not is_signed_in:
            return json_reply({}, 401)
        limit = int(query["limit"])
        if limit > WHOOP_LARGEST_PAGE:
            return json_reply({}, 400)
        records = self.records[parts.path.removeprefix("/developer/v2/")]
        since = query.get("start", "")
        records = [record for record in records if record.get("start", record.get("created_at")) >= since]
        start = int(query.get("nextToken", "at+0=").removeprefix("at+").removesuffix("="))
        end = start + limit
        next_token = f"at+{end}=" if end < len(records) else None
        return json_reply({"records": records[start:end], "next_token": next_token})


class Withings(_Api):
    """Withings' API, which serves the `groups` of measures that a test gives it."""

    name = "withings"
    consent_path = "/oauth2_user/authorize2"
    scope = "user.metrics"
    timezone = "Etc/GMT-1"

    def _answer(self, request, is_signed_in):
        form = request.body
        if request.path == "/v2/oauth2":
            tokens = form.get("action") == "requesttoken" and self._tokens(form)
            return json_reply(
                {"status": 0, "body": tokens} if tokens else {"status": 503, "error": "Invalid Params"}
            )
        if not is_signed_in:
            return json_reply({"status": 401, "body": {}})
        assert (request.method, request.path) == ("POST", "/measure")
        assert (form["action"], form["category"]) == ("getmeas", "1")
        groups = [group for group in self.groups if group["modified"] >= int(form["lastupdate"])]
        start = int(form.get("offset", 0))
        end = start + WITHINGS_PAGE
        body = {"updatetime": int(time.time()), "timezone": self.timezone, "measuregrps": groups[start:end]}
        if end < len(groups):
            body |= {"more": 1, "offset": end}
        return json_reply({"status": 0, "body": body})


def browse(address):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=30)
    connection.request("GET", f"{parts.path}?{parts.query}")
    with connection.getresponse() as response:
        return response.read().decode()
