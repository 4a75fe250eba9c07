"""A daemon with a contest, and clients of its Contest API."""

import base64
import datetime
import http.client
import io
import json
import pathlib
import sys
import urllib.parse
import zipfile

sys.path.append(str(pathlib.Path(__file__).parents[1] / "lti"))
from harness import HALF_RIGHT, RIGHT, Served, Visitor  # noqa: E402, F401

OTTERS, OWLS = ("otters", "wet fur"), ("owls", "Nächte")
CLICS = "/clics/contests/cup"


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


class InContest(Served):
    """`cup` has run for 30 of its 120 minutes, and freezes after 100. Its problem `add` is like `sum`."""

    def setUp(self):
        super().setUp()
        self.staff = ("staff", self.staff_key)
        self.start = self.minutes_ago(30)
        self.package = {
            "contest.yaml": f"id: cup\nstart_time: {self.start}\nduration: 2:00:00\n"
                            "scoreboard_freeze_duration: 0:20:00\n",
            "problems.yaml": "- {id: add, label: A}\n",
            "problems/add/problem.yaml": "title: Addition\nlimits: {time: 10s, memory: 256MB}\n"
                                         "groups: [{name: one, points: 30, tests: ['1']},"
                                         " {name: two, points: 70, tests: ['2']}]\n",
            "problems/add/tests/1.in": "1 2\n", "problems/add/tests/1.ans": "3\n",
            "problems/add/tests/2.in": "3 4\n", "problems/add/tests/2.ans": "7\n",
            "groups.json": '[{"id": "day", "name": "Day"}, {"id": "night", "name": "Night"}]',
            "teams.json": '[{"id": "1", "name": "Otters", "group_ids": ["day"]},'
                          ' {"id": "2", "name": "Owls", "group_ids": ["night"]}]',
            "accounts.json": json.dumps([
                {"username": "otters", "password": OTTERS[1], "type": "team", "team_id": "1"},
                {"username": "owls", "password": OWLS[1], "type": "team", "team_id": "2"},
                {"username": "staff", "password": "weak", "type": "admin"}])}
        self.imported = self.import_package()

    def import_package(self, *options):
        (self.folder / "cup.zip").write_bytes(zipped({"cup/" + name: text for name, text in self.package.items()}))
        return self.judge("contest", "import", "cup.zip", "--server", self.url, "--key", self.staff_key, *options)

    @staticmethod
    def minutes_ago(minutes):
        return (datetime.datetime.now(datetime.UTC) - datetime.timedelta(minutes=minutes)).isoformat("T", "seconds")

    def shift(self, minutes, *options):
        """Makes it so that the contest has run for that long."""
        return self.judge("contest", "set", "cup", "--start", self.minutes_ago(minutes), *options)

    def open(self, target, who=None, body=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if who and who[1].startswith("jk_") and target.startswith("/api"):
            headers["Authorization"] = "Bearer " + who[1]
        elif who:
            headers["Authorization"] = "Basic " + base64.b64encode(":".join(who).encode()).decode()
        if isinstance(body, dict):
            body = json.dumps(body)
            headers["Content-Type"] = "application/json"
        connection = http.client.HTTPConnection(urllib.parse.urlsplit(self.url).netloc, timeout=90)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", target, body, headers)
        return self.enterContext(connection.getresponse())

    def ask(self, target, who=None, body=None, status=200, **headers):
        reply = self.open(target, who, body, **headers)
        text = reply.read()
        self.assertEqual(reply.status, status, text)
        return json.loads(text)

    def submit(self, who, source, status=201, **more):
        """Returns when it is judged."""
        self.sources = getattr(self, "sources", 0) + 1
        data = base64.b64encode(zipped({"a.c": f"// {self.sources}\n{source}"})).decode()
        body = {"problem_id": "add", "language_id": "c", "files": [{"data": data}], **more}
        answer = self.ask(CLICS + "/submissions", who, body, status)
        if status == 201:
            self.ask(f"/api/v1/submissions/{answer['id']}?wait=90", self.staff)
        return answer

    def scores(self, who=None, query=""):
        return [(row["rank"], row["team_id"], row["score"].get("num_solved", row["score"].get("score")))
                for row in self.ask(f"{CLICS}/scoreboard{query}", who)["rows"]]

    def events(self, who=None, query=""):
        return [json.loads(line) for line in self.open(f"{CLICS}/event-feed?stream=false{query}", who) if line.strip()]

    def signed_in(self, who):
        visitor = Visitor(self.url)
        self.assertEqual(visitor.send("/login", {"username": who[0], "password": who[1]}).status, 303)
        return visitor

    def key_of(self, user):
        return (user, self.judge("user", "reset", user)["key"])
