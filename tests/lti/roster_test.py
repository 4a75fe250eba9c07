"""Members and their users. tests/judge/classroom/site_members_test.cpp has the rules of matching."""

import concurrent.futures
from urllib.parse import quote

from course_site import ROLES, person
from harness import ADA, BOB, TESS, BesideSite, Visitor


class Roster(BesideSite):
    def test_every_page_is_read_and_the_students_are_in_the_grades(self):
        self.site.roster += [person("8", "Zoë 李", number="AB/7"), person("9", "Gone", status="Inactive"),
                             person("10", "Parent", "Mentor"), person("11", "Alan", "TeachingAssistant"),
                             {**BOB, "role": "Mentor"}]
        self.connect()
        self.assertEqual({name: user["role"] for name, user in self.users().items()},
                         {"Tess Teacher": "staff", "1001": "student", "1002": "student", "AB/7": "student",
                          "Alan": "assistant"})
        self.assertEqual(list(self.judge("report", "hw1")["totals"]), ["1001", "1002", "AB/7"])

    def test_a_roster_that_fails_half_way_changes_nothing_and_says_why(self):
        self.connect()
        bob = self.arrive(BOB)
        back_to_start = [("Link", f"<{self.site.url}/members>; rel=next")]
        for answer, cause in (((500,), "answered 500"), ((200, "<p>Sign in"), "no such list"),
                              ((200, {"members": []}, back_to_start), "in a circle"),
                              ((200, "x" * 17_000_000), "over 16")):
            self.site.refuse("members.*from=2", *answer)
            self.judge("lti", "sync", 1)
            self.until(lambda: cause in str(self.courses()[0]["warnings"]), True)
            self.assertEqual(bob.name(), "Bob Best")

    def test_one_who_leaves_is_signed_out_and_is_the_same_user_on_return(self):
        self.connect()
        ada, bob = self.arrive(ADA), self.arrive(BOB)
        admin = self.arrive(person("2", "Admin", "Instructor"))
        self.site.roster = [TESS, ADA]
        self.sync()
        self.assertEqual([ada.name(), bob.name(), admin.name()], ["Ada Lovelace", None, "Admin"])
        self.arrive({**BOB, "name": "Robert", "number": "9"})
        self.assertEqual(self.user_of(BOB)["name"], "1002")

    def test_a_member_joins_a_rosters_user_but_not_with_a_classmates_number(self):
        self.judge("user", "import", self.write("r.csv", "student id,name\n1001,Ada Lovelace\n1002,Bob Best\n"))
        impostor = person("8", "Bob Best", number="1002", email="eve@school.invalid")
        self.site.roster = [TESS, impostor, ADA, BOB]
        self.connect()
        self.assertEqual(self.user_of(ADA)["name"], "1001")
        self.assertNotIn("1002", [self.user_of(impostor)["name"], self.user_of(BOB)["name"]])
        self.assertIn("2 members may be here twice", str(self.courses()[0]["warnings"]))
        profile = "user 8, email eve@school.invalid, number 1002 (which another member has too)"
        self.assertIn(profile, self.run_judge("user", "list").stdout)
        tess = self.arrive(TESS)
        self.assertIn(profile, tess.send("/people").text)
        merge = f"/users/{quote(self.user_of(impostor)['name'], safe='')}/merge"
        self.assertIn(profile, tess.submit_form(merge, into="1002").text)
        self.judge("user", "merge", self.user_of(BOB)["name"], "1002")
        self.arrive(BOB)
        self.assertEqual(self.user_of(BOB)["name"], "1002")

    def test_without_a_roster_only_an_id_that_students_cannot_edit_joins(self):
        self.write("r.csv", "student id,name,login\n1001,Ada Lovelace,ada\n1002,Bob Best,\n")
        self.judge("user", "import", "r.csv")
        self.site.has_roster = False
        self.connect()
        self.arrive(ADA)
        self.arrive(BOB)
        self.assertEqual([self.user_of(ADA)["name"], self.user_of(BOB)["name"]], ["1001", "bob"])

    def test_a_login_that_only_the_launch_tells_joins_unless_there_is_work_to_move(self):
        self.judge("user", "import", self.write("r.csv", "login,name\nada,Ada Lovelace\nbob,Bob Best\n"))
        self.connect()
        self.judge("adjust", "hw1", self.user_of(BOB)["name"], "--score", 5, "--reason", "because")
        self.assertEqual(self.arrive(ADA).name(), "Ada Lovelace")
        self.arrive(BOB)
        self.assertEqual([self.user_of(ADA)["name"], self.user_of(BOB)["name"]], ["ada", "1002"])
        self.assertIn("1 member may be here twice", str(self.courses()[0]["warnings"]))

    def test_canvas_joins_the_user_of_an_earlier_download_and_a_subject_matches_no_folder(self):
        self.write("canvas/lovelaceada_4711_99_sum.c", "")
        self.judge("grade", "canvas", "--problem", "sum")
        self.site.product = "canvas"
        ada = person("6", "Ada Lovelace", canvas_id=4711)
        self.site.roster = [TESS, ada, person("777777", "Bob Best")]
        self.connect()
        self.assertEqual(self.user_of(ada)["name"], "4711")
        self.write("folders/777777/sum.c", "")
        self.assertEqual([row["user"] for row in self.judge("grade", "folders", "--problem", "sum")["submissions"]],
                         ["777777"])

    def test_an_empty_roster_signs_nobody_out(self):
        self.connect()
        ada = self.arrive(ADA)
        self.site.roster = []
        self.judge("lti", "sync", 1)
        self.until(lambda: "the roster is empty" in str(self.courses()[0]["warnings"]), True)
        self.assertEqual(ada.name(), "Ada Lovelace")

    def test_moodles_escaped_ampersand_is_read_as_one(self):
        self.site.roster.append(person("8", "Tom & Jerry", number="R&D1"))
        self.connect()
        self.assertEqual(self.arrive(person("8", "")).name(), "Tom & Jerry")
        self.assertIn("R&D1", self.users())

    def test_canvass_test_student_stays_signed_in(self):
        self.site.product = "canvas"
        self.connect()
        roles = [ROLES + "membership#Learner", "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"]
        visitor = self.arrive(person("8", "Test Student", roles))
        self.sync()
        self.assertEqual(visitor.name(), "Test Student")

    def test_a_class_that_arrives_together_does_not_each_ask_for_the_roster(self):
        self.site.has_roster = False
        self.connect()
        self.site.has_roster = True
        self.site.roster += [person(str(number), f"Student {number}") for number in range(10, 20)]

        def arrives(who):
            self.until(lambda: Visitor(self.url).launch(self.site, self.site.claims(who)).status, 303)
        with concurrent.futures.ThreadPoolExecutor(10) as pool:
            list(pool.map(arrives, self.site.roster[3:]))
        # The daemon may have been about to ask too.
        self.assertLessEqual(self.site.requests.count("GET /members"), 2)

    def test_two_members_are_not_merged_while_the_site_lists_both(self):
        self.connect()
        self.assertIn("lists both 1002 and 1001", self.run_judge("user", "merge", "1002", "1001").stderr)
        self.site.roster = [TESS, ADA]
        self.sync()
        self.assertEqual(self.judge("user", "merge", "1002", "1001")["name"], "1001")

    def test_a_new_key_leaves_a_launchs_session(self):
        self.connect()
        ada = self.arrive(ADA)
        self.judge("user", "import", self.write("r.csv", "student id,name\n1001,Ada Lovelace\n"))
        self.assertEqual(ada.name(), "Ada Lovelace")
        self.assertIn("only through the course site", self.run_judge("user", "remove", "1001").stdout)
        self.assertIsNone(ada.name())
