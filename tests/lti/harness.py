"""A daemon beside a course site, and visitors who carry cookies as a browser would."""

import dataclasses
import html
import http.client
import json
import os
import pathlib
import re
import subprocess
import tempfile
import time
import unittest
import urllib.parse

from course_site import CLIENT_ID, CourseSite, person

TESS = person("3", "Tess Teacher", "Instructor", login="tess")
ADA = person("6", "Ada Lovelace", number="1001", login="ada")
BOB = person("7", "Bob Best", number="1002", login="bob")
RIGHT = '#include <stdio.h>\nint main() { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }'
HALF_RIGHT = "#include <stdio.h>\nint main() { puts(\"3\"); }"


@dataclasses.dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: str

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.body)).split())

    @property
    def hidden_fields(self):
        found = re.findall(r'"hidden" name="(\w+)" value="(.*?)"', self.body)
        return {name: html.unescape(value) for name, value in found}


class Visitor:
    def __init__(self, url):
        self.host = urllib.parse.urlsplit(url).netloc
        self.cookies = {}

    def send(self, target, form=None, **headers):
        headers = {"Accept": "text/html", **{name.replace("_", "-"): value for name, value in headers.items()},
                   "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        connection = http.client.HTTPConnection(self.host)
        connection.request("GET" if form is None else "POST", target, form and urllib.parse.urlencode(form), headers)
        reply = connection.getresponse()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            name, value = cookie.split(";")[0].split("=")
            self.cookies[name] = value
        self.cookies = {name: value for name, value in self.cookies.items() if value}
        body = reply.read().decode()
        connection.close()
        return Reply(reply.status, reply.headers, body)

    def log_in(self, fields):
        """Returns what the platform is asked."""
        reply = self.send("/lti/login", fields, Sec_Fetch_Site="cross-site")
        assert reply.status == 303, reply.text
        return dict(urllib.parse.parse_qsl(urllib.parse.urlsplit(reply.headers["Location"]).query))

    def post_token(self, token, state):
        return self.send("/lti/launch", {"id_token": token, "state": state}, Sec_Fetch_Site="cross-site")

    def launch(self, site, claims, sign=None):
        asked = self.log_in(site.login_fields())
        return self.post_token((sign or site.signed)({"nonce": asked["nonce"], **claims}), asked["state"])

    def submit_form(self, target, **fields):
        return self.send(target, {"token": self.send("/").hidden_fields["token"], **fields})

    def name(self):
        found = re.search(r'class="me">.*?<span>(.*?)</span>', self.send("/").body, re.S)
        return found and html.unescape(found[1])


class Served(unittest.TestCase):
    """A daemon whose course has the problem `sum`, with two tests."""

    serve_options = ()

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.environment = {"JUDGE_DATA": str(self.folder / "data"), "JUDGE_CACHE": str(self.folder / "cache"),
                            "HOME": str(self.folder), "JUDGE_TURNS": str(self.folder)}
        self.write_sum()
        self.url = "http://127.0.0.1:0"
        self.serve()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name

    def write_sum(self, second_answer="7", settings=""):
        files = {"problem.yaml": "limits: {time: 10s, memory: 256MB}\n" + settings, "tests/1.in": "1 2\n",
                 "tests/1.ans": "3\n", "tests/2.in": "3 4\n", "tests/2.ans": second_answer + "\n"}
        for name, text in files.items():
            self.write("data/problems/sum/" + name, text)

    def serve(self):
        """Kills the daemon that runs, and starts one on its port."""
        if hasattr(self, "daemon"):
            self.daemon.kill()
            self.daemon.wait()
        command = [os.environ["JUDGE"], "serve", "--json", "--listen", self.url.removeprefix("http://"),
                   *self.serve_options]
        self.daemon = self.enterContext(
            subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.addCleanup(self.daemon.kill)
        facts = json.loads(self.daemon.stdout.readline())
        self.url = facts["url"]
        self.staff_key = facts.get("key") or self.staff_key

    def run_judge(self, *words):
        return subprocess.run([os.environ["JUDGE"], *map(str, words)], env=self.environment, cwd=self.folder,
                              capture_output=True, text=True)

    def judge(self, *words):
        done = self.run_judge(*words, "--json")
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return json.loads(done.stdout)

    def assign(self, name, more=""):
        self.write("a.yaml", f"name: {name}\nproblems: {{sum: 60}}\n{more}")
        self.judge("assignment", "add", "a.yaml", "--replace")

    def until(self, look, expected):
        deadline = time.monotonic() + 90
        while look() != expected and time.monotonic() < deadline:
            time.sleep(0.05)
        self.assertEqual(look(), expected)


class BesideSite(Served):
    """`hw1` is `sum` for 60 points."""

    def setUp(self):
        super().setUp()
        self.site = self.enterContext(CourseSite(self.url))
        self.site.roster = [TESS, ADA, BOB]
        self.assign("hw1")

    def register(self, *more_addresses):
        site = self.site
        return self.judge("lti", "add", site.url, *more_addresses, "--site", self.url, "--issuer", site.issuer,
                          "--client-id", CLIENT_ID, "--auth-url", site.url + "/auth?site=1",
                          "--token-url", site.url + "/token", "--keys-url", site.url + "/keys")

    def courses(self):
        return [course for platform in self.judge("lti", "status")["platforms"] for course in platform["courses"]]

    def connect(self):
        self.register()
        self.assertEqual(Visitor(self.url).launch(self.site, self.site.claims(TESS)).status, 403)
        self.judge("lti", "connect", self.courses()[-1]["id"])
        if self.site.has_roster:
            self.until(lambda: self.courses()[0]["roster_read_at"] is not None, True)

    def sync(self):
        """Returns when the roster has been read anew."""
        course = self.courses()[0]
        self.judge("lti", "sync", course["id"])
        self.until(lambda: self.courses()[0]["roster_read_at"] != course["roster_read_at"], True)

    def arrive(self, who, **link):
        visitor = Visitor(self.url)
        reply = visitor.launch(self.site, self.site.claims(who, **link))
        self.assertEqual(reply.status, 303, reply.text)
        return visitor

    def users(self):
        """Less the first staff."""
        return {user["name"]: user for user in self.judge("user", "list")["users"] if user["name"] != "staff"}

    def user_of(self, who):
        identity = {"issuer": "lti/" + self.site.issuer, "subject": who["sub"]}
        return next((user for user in self.users().values() if identity in user.get("identities", [])), None)
