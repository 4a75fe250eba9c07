"""Letting a course site in, and which addresses the daemon then calls."""

import json
import ssl
import subprocess
import urllib.parse

from course_site import CLIENT_ID, GRADES, MEMBERS, TOOL_CONFIGURATION, CourseSite
from harness import TESS, BesideSite, Visitor


class Registration(BesideSite):
    def invite(self, address=None):
        return self.judge("lti", "invite", address or self.site.url, "--site", self.url)["url"].removeprefix(self.url)

    def paste(self, url, site=None):
        query = {"openid_configuration": (site or self.site).url + "/configuration", "registration_token": "let-me-in"}
        return Visitor(self.url).send(url + "&" + urllib.parse.urlencode(query))

    def platforms(self):
        return self.judge("lti", "status")["platforms"]

    def test_one_pasted_url_registers_the_judge_once(self):
        url = self.invite()
        self.assertEqual(self.paste(url).status, 200)
        client = self.site.registered
        self.assertEqual([client["initiate_login_uri"], *client["redirect_uris"], client["jwks_uri"]],
                         [self.url + "/lti/login", self.url + "/lti/launch", self.url + "/lti/jwks"])
        self.assertEqual(client[TOOL_CONFIGURATION]["domain"], self.url.removeprefix("http://"))
        self.assertEqual(client["scope"].split(), [GRADES + "scope/score", GRADES + "scope/result.readonly",
                                                   GRADES + "scope/lineitem.readonly",
                                                   MEMBERS + "scope/contextmembership.readonly"])
        [platform] = self.platforms()
        self.assertEqual([platform["issuer"], platform["client_id"], platform["keys_url"]],
                         [self.site.url, CLIENT_ID, self.site.url + "/keys"])
        self.assertIn("used or out of date", self.paste(url).text)

    def test_canvas_is_asked_for_names_and_for_its_own_ids(self):
        self.site.product = "canvas"
        self.site.issuer = "https://canvas.instructure.com"
        self.site.configuration = {"authorization_server": "sso.invalid"}
        self.assertEqual(self.paste(self.invite()).status, 200)
        tool = self.site.registered[TOOL_CONFIGURATION]
        self.assertEqual(tool["https://canvas.instructure.com/lti/privacy_level"], "public")
        self.assertEqual(tool["custom_parameters"]["canvas_user_id"], "$Canvas.user.id")
        self.assertIn("assignment_selection", tool["messages"][0]["placements"])
        self.assertNotIn("token_audience", self.platforms()[0])

    def test_nothing_is_called_without_the_staffs_url_for_that_very_site(self):
        replaced, other = self.invite(), self.enterContext(CourseSite(self.url))
        url = self.invite()
        self.assertEqual([self.paste(wrong).status for wrong in ("/lti/register?", replaced, url + "0")], [403] * 3)
        self.assertIn("it was opened by " + other.url, self.paste(url, other).text)
        self.assertEqual([self.site.requests, other.requests, self.platforms()], [[], [], []])

    def test_a_bad_configuration_is_refused_and_the_url_still_works(self):
        url, other = self.invite(), self.enterContext(CourseSite(self.url))
        for change, cause in (({"issuer": "https://other.invalid"}, "claims to be the issuer"),
                              ({"token_endpoint": "http://lms.invalid/token"}, "must start with https://"),
                              ({"jwks_uri": "file:///keys"}, "is not an address"),
                              ({"registration_endpoint": other.url + "/register"}, "not among its addresses")):
            self.site.configuration = change
            self.assertIn(cause, self.paste(url).text)
        self.site.configuration = {}
        self.site.refuse("POST /register", 400, "domain_targetlinkuri_mismatch")
        self.assertIn("domain_targetlinkuri_mismatch", self.paste(url).text)
        self.site.refuse("GET /configuration", 302, "", [("Location", other.url + "/configuration")])
        self.assertIn("answered 302", self.paste(url).text)
        self.assertEqual([other.requests, self.platforms()], [[], []])
        self.site.faults.clear()
        self.assertEqual(self.paste(url).status, 200)

    def test_an_address_is_https_or_on_the_loopback(self):
        for address in ("http://lms.invalid", "http://127.0.0.1.invalid", "https://a@lms.invalid", "lms.invalid",
                        "https://lms.invalid;script-src", "https://lms.invalid:99999"):
            self.assertEqual(self.run_judge("lti", "invite", address, "--site", self.url).returncode, 2, address)
        invitation = self.judge("lti", "invite", "HTTPS://LMS.invalid:443/my/?a", "--site", self.url)
        self.assertEqual(invitation["address"], "https://lms.invalid")

    def test_a_certificate_must_be_trusted(self):
        command = ("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
                   "-subj /CN=site -addext subjectAltName=IP:127.0.0.1")
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "cert.pem", self.folder / "key.pem")
        self.site = self.enterContext(CourseSite(self.url, tls))
        url = self.invite()
        self.assertIn("is not trusted", self.paste(url).text)
        self.assertEqual(self.site.requests, [])
        self.environment["SSL_CERT_FILE"] = str(self.folder / "cert.pem")
        self.serve()
        self.assertEqual(self.paste(url).status, 200)

    def test_a_service_at_another_address_is_called_only_once_staff_add_that(self):
        other = self.enterContext(CourseSite(self.url))
        other.tokens = self.site.tokens
        other.roster = self.site.roster
        self.connect()
        claims = self.site.claims(TESS)
        claims[MEMBERS + "claim/namesroleservice"]["context_memberships_url"] = other.url + "/members"
        Visitor(self.url).launch(self.site, claims)
        self.judge("lti", "sync", 1)
        self.until(lambda: other.url + ", which is not among" in str(self.courses()[0]["warnings"]), True)
        self.assertEqual(other.requests, [])
        self.register(other.url)
        self.until(lambda: other.url in str(self.courses()[0]["warnings"]), False)
        self.assertIn("GET /members", other.requests)

    def test_the_public_key_lasts_and_has_no_private_part(self):
        before = Visitor(self.url).send("/lti/jwks").body
        [key] = json.loads(before)["keys"]
        self.assertEqual(sorted(key), ["alg", "e", "kid", "kty", "n", "use"])
        self.serve()
        self.assertEqual(Visitor(self.url).send("/lti/jwks").body, before)

    def test_the_commands_also_work_through_a_daemon(self):
        self.environment.update(JUDGE_SERVER=self.url, JUDGE_KEY=self.staff_key)
        del self.environment["JUDGE_DATA"]
        self.assertIn("invitation=", self.invite())
        self.site.add_line_item("hw1")
        self.connect()
        self.sync()
        self.judge("adjust", "hw1", "1001", "--score", 5, "--reason", "x")
        self.until(lambda: self.run_judge("lti", "grades").stdout.split()[-4:], ["(1001)", "sent", "5", "5"])
        self.assertIn("with 2 students and 1 staff", self.run_judge("lti", "status").stdout)
        self.assertFalse(self.judge("lti", "disconnect", 1)["connected"])
        self.judge("lti", "remove", 1)
        self.assertEqual(self.platforms(), [])
