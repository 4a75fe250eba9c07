"""Which rights a member has. tests/judge/classroom/site_roles_test.cpp has the rules."""

from course_site import CLAIM, ROLES, person
from harness import ADA, BOB, TESS, BesideSite, Visitor

TOM = person("5", "Tom Tutor", "Instructor", login="tom")


class Roles(BesideSite):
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

    def teach_another_course(self, who):
        claims = {**self.site.claims(who), CLAIM + "context": {"id": "3"}}
        del claims["https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"]
        Visitor(self.url).launch(self.site, claims)
        self.judge("lti", "connect", 2)
        Visitor(self.url).launch(self.site, claims)
        self.assertEqual(self.user_of(who)["role"], "staff")

    def test_a_student_who_teaches_another_course_is_staff_only_while_that_is_connected(self):
        self.connect()
        self.teach_another_course({**ADA, "role": "Instructor"})
        self.judge("lti", "disconnect", 2)
        self.assertEqual([self.user_of(ADA)["role"], self.arrive(ADA).send("/people").status], ["student", 403])
        self.judge("lti", "connect", 2)
        self.assertEqual(self.user_of(ADA)["role"], "staff")

    def test_last_terms_teacher_comes_back_as_a_student(self):
        self.connect()
        self.teach_another_course(TOM)
        self.judge("lti", "disconnect", 2)
        self.assertEqual(self.arrive({**TOM, "role": "Learner"}).send("/people").status, 403)

    def test_a_teacher_who_has_left_has_no_staff_key(self):
        self.site.roster.append(TOM)
        self.connect()
        self.judge("user", "reset", "Tom Tutor")
        self.site.roster = [ADA, BOB]
        self.sync()
        self.assertEqual([self.user_of(TOM)["role"], self.judge("user", "reset", "Tess Teacher")["role"]],
                         ["student", "student"])

    def test_an_assistant_whom_moodle_has_just_enrolled_is_never_staff(self):
        self.connect()
        alan = person("4", "Alan", "Instructor", listed_as="Learner")
        self.site.roster.append(alan)
        self.arrive(alan)
        self.assertEqual(self.user_of(alan)["role"], "assistant")

    def test_a_new_teacher_is_an_assistant_while_moodles_roster_cannot_be_read(self):
        self.connect()
        self.site.roster.append(TOM)
        self.site.refuse("members", 500)
        self.assertIn("you are an assistant until", self.arrive(TOM).send("/").text)
        self.assertEqual(self.user_of(TOM)["role"], "assistant")
        self.site.faults.clear()
        self.arrive(TOM)
        self.assertEqual(self.user_of(TOM)["role"], "staff")

    def test_a_merge_gives_no_student_rights_and_takes_none_from_a_teacher(self):
        self.judge("user", "add", "old")
        self.connect()
        self.assertIn("would sign in with the rights of staff", self.run_judge("user", "merge", "1001", "staff").stderr)
        self.assertEqual(self.judge("user", "merge", "Tess Teacher", "old")["role"], "staff")
