"""A small LTI 1.3 platform on the loopback. It checks the judge's tokens with another JWT library."""

import functools
import html
import http.server
import json
import re
import secrets
import threading
import time
import urllib.parse
import urllib.request

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/"
GRADES = "https://purl.imsglobal.org/spec/lti-ags/"
MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/"
ROLES = "http://purl.imsglobal.org/vocab/lis/v2/"
TOOL_CONFIGURATION = "https://purl.imsglobal.org/spec/lti-tool-configuration"
CLIENT_ID = "148090000000000146"
PAGE_SIZE = 2
WITHOUT_PROXY = urllib.request.ProxyHandler({})


@functools.cache
def key_called(name, bits=2048):
    return rsa.generate_private_key(public_exponent=65537, key_size=bits)


def person(subject, name, role="Learner", **more):
    """`more` may give a number, a login, an email, a canvas_id, and a `listed_as` for the roster."""
    return {"sub": subject, "name": name, "role": role, **more}


def form_page(action, fields):
    inputs = "".join(f'<input type="hidden" name="{name}" value="{html.escape(fields[name])}">' for name in fields)
    return (f'<form method="post" action="{html.escape(action)}">{inputs}</form>'
            "<script>document.forms[0].submit()</script>")


class Refusal(Exception):
    """Its arguments are an answer: the status, and perhaps a body, headers and a reason."""


def require(condition, why, status=400):
    if not condition:
        raise Refusal(status, {"error": why})


class CourseSite(http.server.ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, tool, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.tool = tool
        self.url = self.issuer = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.product = "moodle"
        self.keys = {"first": key_called("first")}
        self.configuration = {}  # Overrides the usual one.
        self.roster = []
        self.has_roster = True
        self.line_items = {}  # By number.
        self.grades = {}  # By line item and subject.
        self.comments = {}  # Likewise.
        self.scores = []  # All that were accepted, each with its line item.
        self.requests = []
        self.faults = {}  # By a pattern for the request: a function that may raise a Refusal.
        self.tokens = {}
        self.registered = self.chosen = None
        self.launches = {}  # By hint, for a browser.

    def __enter__(self):
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """The judge hangs up on what it does not trust."""

    def refuse(self, pattern, *answer):
        def fault(_request):
            raise Refusal(*answer)
        self.faults[pattern] = fault

    def add_line_item(self, assignment):
        number = max(self.line_items, default=0) + 1
        self.line_items[number] = {"id": f"{self.url}/items/{number}/item?type=1", "label": f"Column {number}",
                                   "scoreMaximum": 100, "resourceId": assignment, "tag": "judge"}
        return number

    def login_fields(self, hint="0"):
        return {"iss": self.issuer, "client_id": CLIENT_ID, "login_hint": hint, "lti_message_hint": "a hint&more",
                "target_link_uri": self.tool + "/lti/launch"}

    def custom_of(self, who):
        if self.product != "canvas":
            return {}
        return {"canvas_user_id": who.get("canvas_id", "$Canvas.user.id"), "canvas_user_login_id": who.get("login")}

    def claims(self, who, item=None, choosing=False):
        now = int(time.time())
        role = who["role"]
        claims = {
            "iss": self.issuer, "aud": CLIENT_ID, "iat": now, "exp": now + 60, "sub": who["sub"], "name": who["name"],
            "email": who.get("email", ""), CLAIM + "version": "1.3.0", CLAIM + "deployment_id": "1",
            CLAIM + "message_type": "LtiDeepLinkingRequest" if choosing else "LtiResourceLinkRequest",
            CLAIM + "roles": role if isinstance(role, list) else [f"{ROLES}membership#{role}"],
            CLAIM + "context": {"id": "2", "title": "Programming"},
            CLAIM + "tool_platform": {"product_family_code": self.product},
            CLAIM + "lis": {"person_sourcedid": who.get("number", "$Person.sourcedId")},
            CLAIM + "ext": {"user_username": who.get("login", "")},
            CLAIM + "custom": self.custom_of(who),
            GRADES + "claim/endpoint": {"lineitems": self.url + "/items?type=1"}}
        if self.has_roster:
            claims[MEMBERS + "claim/namesroleservice"] = {"context_memberships_url": self.url + "/members"}
        if choosing:
            claims[DEEP_LINKING + "deep_linking_settings"] = {
                "accept_types": ["ltiResourceLink"], "accept_multiple": True, "data": "hand\tback",
                "deep_link_return_url": self.url + "/chosen?sesskey=a%26b&course=2"}
        else:
            claims[CLAIM + "resource_link"] = {"id": str(item), "title": "A link"}
        if item:
            claims[CLAIM + "custom"]["assignment"] = self.line_items[item]["resourceId"]
            claims[GRADES + "claim/endpoint"]["lineitem"] = self.line_items[item]["id"]
        return claims

    def signed(self, claims):
        name, key = list(self.keys.items())[-1]
        return jwt.encode(claims, key, "RS256", {"kid": name})

    def verified(self, token, audience):
        with urllib.request.build_opener(WITHOUT_PROXY).open(self.tool + "/lti/jwks") as reply:
            [key] = [key for key in json.load(reply)["keys"] if key["kid"] == jwt.get_unverified_header(token)["kid"]]
        return jwt.decode(token, jwt.PyJWK(key).key, [key["alg"]], audience=audience, issuer=CLIENT_ID,
                          options={"require": ["iat", "exp", "jti"]})

    def frame_page(self, claims):
        """The address of a page that launches in a frame."""
        hint = secrets.token_hex(4)
        self.launches[hint] = claims
        return f"{self.url}/frame?to=" + urllib.parse.quote(f"/begin?hint={hint}")


class Handler(http.server.BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        site = self.server
        path, _, query = self.path.partition("?")
        self.query = dict(urllib.parse.parse_qsl(query))
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        line = f"{self.command} {self.path}"
        site.requests.append(line)
        try:
            require(self.headers["User-Agent"], "no user agent", 403)
            for pattern, fault in list(site.faults.items()):
                if re.search(pattern, line):
                    fault(self)
            name = path.rpartition("/")[2]
            self.answer(*getattr(self, f"{self.command.lower()}_{name}", lambda: (404, ""))())
        except Refusal as refusal:
            self.answer(*refusal.args)

    do_POST = do_GET

    def answer(self, status, body="", headers=None, reason=None):
        is_page = isinstance(body, str)
        data = (body if is_page else json.dumps(body)).encode()
        self.send_response(status, reason)
        self.send_header("Content-Type", "text/html; charset=utf-8" if is_page else "application/json")
        self.send_header("Content-Length", str(len(data)))
        for name, value in headers or []:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def require_scope(self, scope):
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        require(scope in self.server.tokens.get(token, []), "no such token", 401)

    def page_of(self, entries):
        """Returns the entries of one page, and its headers."""
        start = int(self.query.get("from", 0))
        url = self.server.url + self.path.partition("?")[0] + "?"
        links = [("Link", f'<{url}from=0>; rel="first"')]
        if start + PAGE_SIZE < len(entries):
            query = urllib.parse.urlencode({**self.query, "from": start + PAGE_SIZE})
            links.insert(0, ("Link", f'<{url}from=9,9>; rel="last", <{url}{query}>; rel="next"'))
        return entries[start:start + PAGE_SIZE], links

    def get_configuration(self):
        site = self.server
        return 200, {
            "issuer": site.issuer, "authorization_endpoint": site.url + "/auth", "jwks_uri": site.url + "/keys",
            "token_endpoint": site.url + "/token", "registration_endpoint": site.url + "/register",
            "https://purl.imsglobal.org/spec/lti-platform-configuration": {"product_family_code": site.product},
            **site.configuration}

    def post_register(self):
        require(self.headers["Authorization"] == "Bearer let-me-in", "no registration token", 401)
        self.server.registered = json.loads(self.body)
        return 200, {**self.server.registered, "client_id": CLIENT_ID}

    def get_keys(self):
        return 200, {"keys": [{**json.loads(jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key())), "kid": name}
                              for name, key in self.server.keys.items()]}

    def post_token(self):
        form = dict(urllib.parse.parse_qsl(self.body))
        require(form["grant_type"] == "client_credentials", "wrong grant")
        assertion = self.server.verified(form["client_assertion"], self.server.url + "/token")
        require(assertion["sub"] == CLIENT_ID, "another client")
        token = secrets.token_hex()
        self.server.tokens[token] = form["scope"].split()
        return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def get_members(self):
        self.require_scope(MEMBERS + "scope/contextmembership.readonly")

        def escaped(text):
            return text.replace("&", "&amp;") if self.server.product == "moodle" else text
        members = []
        for who in self.server.roster:
            member = {"user_id": who["sub"], "name": escaped(who["name"]), "roles": [who.get("listed_as", who["role"])],
                      "status": who.get("status", "Active"), "email": who.get("email"),
                      "lis_person_sourcedid": escaped(who.get("number", ""))}
            if self.query.get("rlid") == "2":
                member["message"] = [{CLAIM + "custom": self.server.custom_of(who)}]
            members.append(member)
        members, links = self.page_of(members)
        return 200, {"members": members}, links

    def get_items(self):
        self.require_scope(GRADES + "scope/lineitem.readonly")
        return 200, *self.page_of(list(self.server.line_items.values()))

    def get_results(self):
        self.require_scope(GRADES + "scope/result.readonly")
        subject = self.query["user_id"]
        comment = self.server.comments.get((int(self.path.split("/")[2]), subject))
        return 200, [{"userId": int(subject), "comment": comment}]

    def post_scores(self):
        site = self.server
        self.require_scope(GRADES + "scope/score")
        require(self.headers["Content-Type"] == "application/vnd.ims.lis.v1.score+json", "wrong type")
        number = int(self.path.split("/")[2])
        require(number in site.line_items and self.query == {"type": "1"}, "no such line item", 404)
        score = json.loads(self.body)
        require(re.fullmatch(r"[\d-]{10}T[\d:]{8}\.\d{3}Z", score["timestamp"]), "wrong timestamp")
        site.scores.append({**score, "item": number})
        site.comments[number, score["userId"]] = score.get("comment")
        if score["gradingProgress"] == "FullyGraded" and "scoreGiven" in score:
            site.grades[number, score["userId"]] = (score["scoreGiven"], score["scoreMaximum"])
        else:
            site.grades.pop((number, score["userId"]), None)
        return 200, ""

    def post_chosen(self):
        require(self.query == {"sesskey": "a&b", "course": "2"}, "not the teacher's session")
        self.server.chosen = self.server.verified(dict(urllib.parse.parse_qsl(self.body))["JWT"], self.server.issuer)
        return 200, "<main>The links are made.</main>"

    def get_frame(self):
        return 200, ('<link rel="icon" href="data:,">'
                     "<script>onmessage = (event) => { document.title = event.data.subject }</script>"
                     f'<iframe width="1100" height="800" src="{html.escape(self.query["to"])}"></iframe>')

    def get_begin(self):
        return 200, form_page(self.server.tool + "/lti/login", self.server.login_fields(self.query["hint"]))

    def get_auth(self):
        require(self.query["redirect_uri"] == self.server.tool + "/lti/launch", "not the registered URL")
        require(self.query["login_hint"] in self.server.launches, "a launch works once")
        claims = {**self.server.launches.pop(self.query["login_hint"]), "nonce": self.query["nonce"]}
        return 200, form_page(self.query["redirect_uri"],
                              {"id_token": self.server.signed(claims), "state": self.query["state"]})
