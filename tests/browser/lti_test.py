"""Inside a course site's frame. The course site is at 127.0.0.1 and the judge at localhost, so they are two sites."""

import sys
import urllib.parse

from journey import MARKUP, ROOT, Journey

sys.path.append(str(ROOT / "tests/lti"))
from course_site import CLAIM, CLIENT_ID, DEEP_LINKING, CourseSite, person  # noqa: E402

TESS = person("3", "Tess " + MARKUP, "Instructor", login="tess")
ADA = person("6", "Ada " + MARKUP, number="1001")


class InsideCourseSite(Journey):
    preferences = {"profile.cookie_controls_mode": 1, "profile.block_third_party_cookies": True}

    def setUp(self):
        super().setUp()
        self.url = self.url.replace("127.0.0.1", "localhost")
        self.site = self.enterContext(CourseSite(self.url))
        self.site.roster = [TESS, ADA]
        self.judge("assignment", "add", self.write("hw.yaml", "name: hw\nproblems: {false-coin: 60}\n"))

    def as_staff(self, path):
        self.browser.get(f"{self.url}/login#{self.staff_key}")
        self.expect("Course sites")
        self.browser.get(self.url + path)

    def launch(self, who, **link):
        claims = {**self.site.claims(who, **link), CLAIM + "context": {"id": "2", "title": MARKUP}}
        self.browser.get(self.site.frame_page(claims))
        self.browser.switch_to.frame(self.find("iframe"))

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True, selector)

    def test_from_one_pasted_url_to_a_grade_with_third_party_cookies_blocked(self):
        self.as_staff("/lti")
        self.fill("#invite", address=self.site.url)
        self.click("#invite button")
        url = self.find("#registration-url").text + "&" + urllib.parse.urlencode(
            {"openid_configuration": self.site.url + "/configuration", "registration_token": "let-me-in"})
        self.check("lti-invitation")
        self.browser.get(self.site.url + "/frame?" + urllib.parse.urlencode({"to": url}))
        self.until(lambda: self.browser.title == "org.imsglobal.lti.close")

        self.launch(TESS, choosing=True)
        self.expect("is not connected")
        self.browser.get(self.url + "/lti")
        self.check("lti-asking")
        self.click("[action$=connect] button")
        self.expect("is connected")

        self.launch(TESS, choosing=True)
        self.click("[name=assignment_0]")
        self.assertEqual(self.browser.execute_script(
            "document.cookie = 'plain=1; SameSite=None; Secure'; return document.cookie"), "", "they are not blocked")
        self.click("#choice button")
        self.expect("The links are made")
        [link] = self.site.chosen[DEEP_LINKING + "content_items"]
        item = self.site.add_line_item(link["lineItem"]["resourceId"])

        self.launch(ADA, item=item)
        self.expect("Ada " + MARKUP, "header")
        self.click("main table a")
        source = (ROOT / "problems/false-coin/submissions/AC/count_tips.c").read_text()
        self.fill("main", language="c")
        self.until(lambda: self.browser.execute_script(
            "document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0]); return true", source))
        self.click("main form button.primary")
        self.expect("Accepted")
        self.until(lambda: self.site.grades == {(item, "6"): (60, 60)})
        self.click("header button")
        self.expect("open the link in the course site again")

        self.browser.get(self.url + "/lti")
        self.expect("1 student and 1 staff")
        self.click("summary")
        self.check("lti")
        self.click("tbody th a")
        self.expect("Ada " + MARKUP)
        self.check("lti-grades")

    def test_by_hand_and_in_a_window_of_its_own_where_a_frame_gets_no_cookie(self):
        self.as_staff("/lti")
        self.click("#by-hand button")
        self.assertEqual(self.find("#login-url").get_attribute("value"), self.url + "/lti/login")
        self.check("lti-by-hand")
        url = self.site.url
        self.fill("#platform", issuer=url, client_id=CLIENT_ID, addresses=url, auth_url=url + "/auth",
                  token_url=url + "/token", keys_url=url + "/keys")
        self.click("#platform button")
        self.expect("is registered")
        self.launch(TESS)
        self.expect("is not connected")
        self.judge("lti", "connect", "1")

        # Chromium has no setting that refuses only partitioned cookies. So this is the step after such a refusal.
        self.browser.execute_cdp_cmd("Network.clearBrowserCookies", {})
        self.site.launches["ada"] = self.site.claims(ADA, self.site.add_line_item("hw"))
        login = f"{self.url}/lti/login?tried_cookie=1&" + urllib.parse.urlencode(self.site.login_fields("ada"))
        self.browser.get(url + "/frame?" + urllib.parse.urlencode({"to": login}))
        self.browser.switch_to.frame(self.find("iframe"))
        self.click("#own-window")
        self.browser.switch_to.window(self.until(lambda: self.browser.window_handles[1:])[0])
        self.expect("Ada " + MARKUP, "header")
        self.assertEqual(self.browser.current_url, self.url + "/assignments/hw")
