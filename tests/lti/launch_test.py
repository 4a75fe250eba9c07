"""Who a launch signs in, where it leads, and each way in which it is refused."""

import time

import jwt

from course_site import CLAIM, CLIENT_ID, DEEP_LINKING, ROLES, key_called, person
from harness import ADA, BOB, TESS, BesideSite, Visitor


class Launch(BesideSite):
    def setUp(self):
        super().setUp()
        self.item = self.site.add_line_item("hw1")
        self.connect()

    def assert_refused(self, visitor, reply, cause):
        self.assertIn(cause, reply.text)
        self.assertIn(reply.status, (400, 401, 403), cause)
        self.assertIsNone(visitor.name(), cause)

    def test_a_student_lands_on_the_assignment_which_only_the_course_site_may_frame(self):
        ada = Visitor(self.url)
        asked = ada.log_in(self.site.login_fields())
        self.assertLessEqual({"site": "1", "scope": "openid", "response_type": "id_token", "response_mode": "form_post",
                              "prompt": "none", "client_id": CLIENT_ID, "redirect_uri": self.url + "/lti/launch",
                              "login_hint": "0", "lti_message_hint": "a hint&more"}.items(), asked.items())
        reply = ada.launch(self.site, {**self.site.claims(ADA, self.item), "padding": "x" * 20000})
        self.assertEqual(reply.headers["Location"], "/assignments/hw1")
        self.assertEqual(ada.name(), "Ada Lovelace")
        self.assertEqual(ada.send("/people").status, 403)
        self.assertTrue(ada.send("/").headers["Content-Security-Policy"].endswith("frame-ancestors " + self.site.url))
        ada.send("/login", {"key": self.staff_key})
        self.assertEqual(ada.name(), "staff")
        self.assertTrue(ada.send("/").headers["Content-Security-Policy"].endswith("frame-ancestors 'none'"))

    def test_each_wrong_claim_is_refused_with_its_cause(self):
        now = int(time.time())
        for change, cause in (
                ({"iss": "https://other.invalid"}, "has the issuer"),
                ({"aud": "another"}, "another audience"),
                ({"aud": [CLIENT_ID, "another"]}, "another audience"),
                ({"aud": ["another"], "azp": CLIENT_ID}, "another audience"),
                ({"azp": "another"}, "another audience"),
                ({"exp": now - 120}, "has expired"),
                ({"iat": now - 3000}, "has expired"),
                ({"iat": now + 3000, "exp": now + 4000}, "not valid yet"),
                ({"nbf": now + 3000}, "not valid yet"),
                ({"exp": None}, "when it expires"),
                ({"nonce": "another"}, "nonce of another launch"),
                ({"sub": None}, "names no user"),
                ({CLAIM + "version": "1.1"}, "not of LTI 1.3"),
                ({CLAIM + "message_type": "LtiSubmissionReviewRequest"}, "kind of message"),
                ({CLAIM + "resource_link": None}, "names no link"),
                ({CLAIM + "deployment_id": None}, "names no deployment"),
                ({CLAIM + "deployment_id": "2"}, "is not connected"),
                ({CLAIM + "context": None}, "names no course"),
                ({CLAIM + "context": {"id": "3"}}, "is not connected"),
                ({CLAIM + "roles": []}, "none of those roles"),
                ({CLAIM + "roles": [ROLES + "membership#Mentor", ROLES + "institution/person#Instructor",
                                    ROLES + "institution/person#Administrator"]}, "none of those roles")):
            visitor = Visitor(self.url)
            self.assert_refused(visitor, visitor.launch(self.site, {**self.site.claims(ADA), **change}), cause)
        self.assertEqual(len(self.courses()), 1, "a student puts no course before the staff")
        allowed = {"aud": [CLIENT_ID, "another"], "azp": CLIENT_ID, "iat": int(time.time()) + 20.5}
        self.assertEqual(Visitor(self.url).launch(self.site, {**self.site.claims(ADA), **allowed}).status, 303)

    def test_only_the_platforms_own_rsa_signature_counts(self):
        def as_teacher(claims):
            head, _, signature = self.site.signed(claims).split(".")
            return ".".join([head, self.site.signed({**claims, "sub": TESS["sub"]}).split(".")[1], signature])
        other_key = key_called("other")
        for sign, cause in ((lambda claims: jwt.encode(claims, other_key, "RS256", {"kid": "first"}), "signature"),
                            (lambda claims: jwt.encode(claims, None, "none"), "RSA signature"),
                            (lambda claims: jwt.encode(claims, "secret", "HS256", {"kid": "first"}), "RSA signature"),
                            (lambda claims: self.site.signed(claims).rpartition(".")[0] + ".", "signature"),
                            (lambda claims: "", "not a JWT"), (lambda claims: "a.b.c", "not a JWT"),
                            (as_teacher, "signature")):
            visitor = Visitor(self.url)
            self.assert_refused(visitor, visitor.launch(self.site, self.site.claims(ADA), sign), cause)
        self.assertEqual(visitor.post_token("x" * 70000, "").status, 413)

    def test_a_new_key_works_and_a_withdrawn_or_short_one_does_not(self):
        def status(name, key):
            return Visitor(self.url).launch(self.site, self.site.claims(ADA),
                                            lambda claims: jwt.encode(claims, key, "RS256", {"kid": name})).status
        self.site.keys = {"short": key_called("short", 1024), "second": key_called("other")}
        self.until(lambda: status("second", key_called("other")), 303)
        self.assertEqual([status("first", key_called("first")), status("short", key_called("short", 1024))], [401, 401])
        self.site.keys = {"second": key_called("first")}
        self.until(lambda: status("second", key_called("first")), 303)

    def test_a_launch_works_once_and_only_in_the_browser_that_began_it(self):
        ada, other, without_cookie = Visitor(self.url), Visitor(self.url), Visitor(self.url)
        asked, others = ada.log_in(self.site.login_fields()), other.log_in(self.site.login_fields())
        token = self.site.signed({**self.site.claims(ADA), "nonce": asked["nonce"]})
        self.assert_refused(without_cookie, without_cookie.post_token(token, asked["state"]), "not kept the cookie")
        self.assert_refused(other, other.post_token(token, asked["state"]), "state is wrong")
        self.assert_refused(other, other.post_token(token, others["state"]), "nonce of another launch")
        for state in ("", "1" + asked["state"], asked["state"] + "0"):
            self.assert_refused(ada, ada.post_token(token, state), "state is wrong")
        self.assertEqual(ada.post_token(token, asked["state"]).status, 303)
        ada.submit_form("/logout")
        self.serve()
        self.assert_refused(ada, ada.post_token(token, asked["state"]), "used already")

    def test_an_unknown_platform_and_a_platforms_own_refusal_are_explained(self):
        visitor = Visitor(self.url)
        for change in ({"iss": "https://other.invalid"}, {"client_id": "another"}):
            reply = visitor.send("/lti/login", {**self.site.login_fields(), **change})
            self.assert_refused(visitor, reply, "not been let in")
        self.assert_refused(visitor, visitor.send("/lti/launch", {"error": "login_required"}), "login_required")

    def test_another_course_gets_in_only_when_staff_connect_it(self):
        tom = person("5", "Tom Tutor", "Instructor", login="tom")
        claims = {**self.site.claims(tom), CLAIM + "context": {"id": "3", "title": "Programming"}}
        visitor = Visitor(self.url)
        self.assert_refused(visitor, visitor.launch(self.site, claims), self.url + "/lti")
        self.assertIsNone(self.user_of(tom))
        self.assertEqual(self.courses()[1]["asked_by"], "Tom Tutor (tom)")
        self.judge("lti", "connect", 2)
        visitor.launch(self.site, claims)
        self.assertEqual(visitor.send("/people").status, 200)
        ada = self.arrive(ADA)
        self.judge("lti", "disconnect", 2)
        self.assertEqual([visitor.name(), ada.name()], [None, "Ada Lovelace"])
        self.judge("lti", "remove", 1)
        self.assertIsNone(ada.name())
        self.assertIn("open the link in the course site", ada.send("/login", Sec_Fetch_Dest="iframe").text)

    def test_a_second_launch_keeps_ones_own_forms_and_ends_anothers_session(self):
        visitor = self.arrive(ADA)
        token, adas_cookies = visitor.send("/").hidden_fields["token"], dict(visitor.cookies)
        visitor.launch(self.site, self.site.claims(ADA, self.item))
        self.assertEqual(visitor.send("/").hidden_fields["token"], token)
        visitor.launch(self.site, self.site.claims(BOB))
        self.assertEqual(visitor.name(), "Bob Best")
        visitor.cookies = adas_cookies
        self.assertIsNone(visitor.name())

    def test_a_link_to_what_is_not_open_leads_to_the_course_and_says_so(self):
        self.assign("later", "opens: 2999-01-01\n")
        later, missing = self.site.add_line_item("later"), self.site.add_line_item("missing")
        self.assertIn("this link is not open", self.arrive(ADA, item=later).send("/").text)
        self.assertIn("`missing`, which is no assignment here", self.arrive(TESS, item=missing).send("/").text)

    def test_a_teacher_chooses_assignments_and_nobody_else_does(self):
        self.assign("hw2", "title: <Second> ü\ndue: 2999-01-02 03:04 UTC\n")
        tess = Visitor(self.url)
        fields = tess.launch(self.site, self.site.claims(TESS, choosing=True)).hidden_fields
        answer = tess.send("/lti/courses/1/choice", {**fields, "assignment_1": "hw2"})
        self.assertIn(f'action="{self.site.url}/chosen?sesskey=a%26b&amp;course=2"', answer.body)
        claims = self.site.verified(answer.hidden_fields["JWT"], self.site.issuer)
        self.assertLessEqual({CLAIM + "message_type": "LtiDeepLinkingResponse", CLAIM + "deployment_id": "1",
                              DEEP_LINKING + "data": "hand\tback"}.items(), claims.items())
        self.assertEqual(claims[DEEP_LINKING + "content_items"], [{
            "type": "ltiResourceLink", "title": "<Second> ü", "url": self.url + "/lti/launch",
            "custom": {"assignment": "hw2"}, "submission": {"endDateTime": "2999-01-02T03:04:00.000Z"},
            "lineItem": {"label": "<Second> ü", "scoreMaximum": 60, "resourceId": "hw2", "tag": "judge"}}])

        self.assertEqual(Visitor(self.url).launch(self.site, self.site.claims(ADA, choosing=True)).status, 403)
        elsewhere = self.site.claims(TESS, choosing=True)
        elsewhere[DEEP_LINKING + "deep_linking_settings"]["deep_link_return_url"] = "https://other.invalid/"
        self.assertIn("not among its addresses", tess.launch(self.site, elsewhere).text)

    def test_moodle_is_offered_only_a_maximum_that_it_takes(self):
        for name, points in (("large", 120), ("odd", 12.5)):
            self.judge("assignment", "add", self.write("a.yaml", f"name: {name}\nproblems: {{sum: {points}}}\n"))
        tess = Visitor(self.url)
        fields = tess.launch(self.site, self.site.claims(TESS, choosing=True)).hidden_fields
        self.assertIn("tick one", tess.send("/lti/courses/1/choice", {**fields, "adds": "1"}).text)
        answer = tess.send("/lti/courses/1/choice", {**fields, "assignment_1": "large", "assignment_2": "odd"})
        links = self.site.verified(answer.hidden_fields["JWT"], self.site.issuer)[DEEP_LINKING + "content_items"]
        self.assertEqual([link["lineItem"]["scoreMaximum"] for link in links], [100, 100])
