"""Members, their users and their roles. tests/judge/classroom/site_members_test.cpp has the rules of matching."""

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
        impostor = person("8", "Bob Best", number="1002")
        self.site.roster = [TESS, impostor, ADA, BOB]
        self.connect()
        self.assertEqual(self.user_of(ADA)["name"], "1001")
        self.assertNotIn("1002", [self.user_of(impostor)["name"], self.user_of(BOB)["name"]])
        self.assertIn("2 members may be here twice", str(self.courses()[0]["warnings"]))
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

    def test_a_role_follows_the_site_when_that_changes_and_staffs_word_until_then(self):
        self.connect()
        self.judge("user", "set", "1001", "--role", "assistant")
        self.sync()
        self.assertEqual(self.arrive(ADA).send("/people").status, 200)
        self.site.roster = [{**TESS, "role": "Learner"}, {**ADA, "role": "Instructor"}]
        self.sync()
        self.assertEqual([self.user_of(TESS)["role"], self.user_of(ADA)["role"]], ["student", "staff"])

    def test_a_teacher_who_switches_role_is_a_student_for_that_session_alone(self):
        self.connect()
        tess, switched = self.arrive(TESS), self.arrive({**TESS, "role": "Learner"})
        self.assertEqual([tess.send("/people").status, switched.send("/people").status], [200, 403])
        self.assertEqual(self.user_of(TESS)["role"], "staff")

    def test_the_assistants_of_moodle_and_of_canvas_are_not_staff(self):
        in_moodle = person("4", "Alan", "Instructor", listed_as="Learner")
        in_canvas = person("5", "Alma", [ROLES + "membership#Instructor",
                                         ROLES + "membership/Instructor#TeachingAssistant"])
        self.site.roster.append(in_moodle)
        self.connect()
        self.arrive(in_moodle)
        self.arrive(in_canvas)
        self.sync()
        self.assertEqual([self.user_of(in_moodle)["role"], self.user_of(in_canvas)["role"]], ["assistant", "assistant"])
        self.arrive({**in_moodle, "role": "Learner"})
        self.assertEqual(self.user_of(in_moodle)["role"], "student")

    def test_a_teacher_keeps_their_role_with_a_key_and_the_last_staff_key_is_never_lowered(self):
        self.connect()
        self.assertEqual(self.judge("user", "reset", "Tess Teacher")["role"], "staff")
        self.judge("user", "remove", "Tess Teacher")
        self.judge("user", "merge", "Tess Teacher", "staff")
        self.site.roster = [{**TESS, "role": "Learner"}]
        self.sync()
        staff = Visitor(self.url)
        staff.send("/login", {"key": self.staff_key})
        self.assertEqual(staff.send("/people").status, 200)
