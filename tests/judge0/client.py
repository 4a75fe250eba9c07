"""A daemon that offers Judge0's API, and a site that calls it."""

import base64
import http.client
import io
import json
import pathlib
import sys
import urllib.parse
import zipfile

sys.path.append(str(pathlib.Path(__file__).parents[1] / "lti"))
from harness import RIGHT, Served  # noqa: E402, F401

BASH, C, CPP, PYTHON, PROJECT = 46, 50, 54, 71, 89
QUEUED, PROCESSING, ACCEPTED, WRONG, TOO_SLOW, NOT_COMPILED = range(1, 7)
SIGSEGV, SIGXFSZ, SIGFPE, SIGABRT, NZEC, OTHER = range(7, 13)


def encoded(data):
    return base64.b64encode(data.encode() if isinstance(data, str) else data).decode()


def archive(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(name, text)
    return encoded(packed.getvalue())


class WithJudge0(Served):
    serve_options = ("--judge0",)

    def setUp(self):
        super().setUp()
        self.key = self.judge("user", "add", "site", "--judge0")["key"]

    def send(self, method, target, body=None, **headers):
        connection = http.client.HTTPConnection(urllib.parse.urlsplit(self.url).netloc, timeout=300)
        self.addCleanup(connection.close)
        connection.request(method, target, body, {name.replace("_", "-"): text for name, text in headers.items()})
        reply = connection.getresponse()
        return reply, reply.read()

    def ask(self, line, body=None, key=None):
        """Returns the status and the JSON."""
        method, target = line.split()
        reply, text = self.send(method, "/judge0" + target, None if body is None else json.dumps(body),
                                X_Auth_Token=key or self.key, Content_Type="application/json")
        return reply.status, json.loads(text) if text else None

    def get(self, target, key=None):
        status, body = self.ask("GET " + target, key=key)
        self.assertEqual(status, 200, body)
        return body

    def post(self, query, source, language=PYTHON, key=None, **more):
        return self.ask("POST /submissions?" + query, {"source_code": source, "language_id": language, **more}, key)

    def queue(self, source, language=PYTHON, **more):
        status, body = self.post("", source, language, **more)
        self.assertEqual(status, 201, body)
        return body["token"]

    def execute(self, source, language=PYTHON, **more):
        """Returns every field."""
        status, body = self.post("wait=true&fields=*", source, language, **more)
        self.assertEqual(status, 201, body)
        return body

    def printed(self, source, language=PYTHON, **more):
        done = self.execute(source, language, **more)
        self.assertEqual(done["status_id"], ACCEPTED, done)
        return done["stdout"]

    def complaints(self, source, language=PYTHON, **more):
        status, body = self.post("", source, language, **more)
        self.assertEqual(status, 422, body)
        return body

    def status_of(self, token, key=None):
        return self.get(f"/submissions/{token}?fields=status_id", key)["status_id"]

    def result_of(self, token):
        self.until(lambda: self.status_of(token) > PROCESSING, True)
        return self.get(f"/submissions/{token}?fields=*")
