"""Grades that go back."""

import json
import threading

from course_site import CLAIM, GRADES, Refusal, person
from harness import ADA, BOB, HALF_RIGHT, RIGHT, TESS, BesideSite, Visitor

CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"


class Grades(BesideSite):
    def setUp(self):
        super().setUp()
        self.item = self.site.add_line_item("hw1")
        self.connect()
        self.barrier = 0

    def hand_in(self, source, *more, assignment="hw1"):
        self.write("sum.c", source)
        return self.judge("submit", "sum", "sum.c", "--user", "1001", "--assignment", assignment, *more)

    def adjust(self, *how, user="1001", assignment="hw1"):
        self.judge("adjust", assignment, user, *how, *([] if "--undo" in how else ["--reason", "because"]))

    def on_site(self, who=ADA, item=None):
        return self.site.grades.get((item or self.item, who["sub"]))

    def expect(self, points, **where):
        self.until(lambda: self.on_site(**where), points if points is None else (points, 60))

    def adas(self, assignment="hw1"):
        return next((row for row in self.judge("lti", "grades", assignment)["grades"] if row["user"] == "1001"), {})

    def settle(self):
        """Returns when the daemon has begun a round since now, and ended it. Bob's grade in hw1 shows that."""
        for _ in range(2):
            self.barrier += 1
            self.adjust("--score", self.barrier, user="1002")
            self.expect(self.barrier, who=BOB)

    def adas_scores(self):
        return [score.get("scoreGiven") for score in self.site.scores if score["userId"] == ADA["sub"]]

    def test_a_grade_follows_a_submission_a_rejudge_a_mark_and_an_adjustment(self):
        submission = self.hand_in(HALF_RIGHT, "--at", "2020-02-03 04:05 UTC")
        self.expect(30)
        handed_in = "2020-02-03T04:05:00.000Z"
        self.assertEqual(self.site.scores[0]["submission"], {"submittedAt": handed_in})
        self.assertEqual(self.site.scores[0][CANVAS_SUBMISSION], {"new_submission": True, "submitted_at": handed_in})
        self.write_sum(second_answer="3", settings="manual: [{name: design, points: 100}]\n")
        self.judge("rejudge")
        self.judge("mark", submission["id"], "design", 50)
        self.expect(45)
        self.adjust("--score", "-0.125")
        self.expect(44.88)
        self.adjust("--void")
        self.expect(0)
        self.assertNotIn(None, self.adas_scores())

    def test_a_student_who_hands_in_through_a_launch_gets_the_grade_once(self):
        ada = self.arrive(ADA, item=self.item)
        reply = ada.submit_form("/problems/sum", source=RIGHT, language="c", assignment="hw1")
        self.assertEqual(reply.status, 303, reply.text)
        self.expect(60)
        self.until(lambda: self.adas()["state"], "sent")
        self.serve()
        self.settle()
        self.assertEqual(self.adas_scores(), [60])

    def test_an_exams_grade_waits_for_its_release_and_for_a_make_up_sitting(self):
        self.assign("exam", "exam: true\nopens: 2020-01-01 10:00\ncloses: 2020-01-01 12:00\n")
        exam = self.site.add_line_item("exam")
        self.arrive(TESS, item=exam)
        self.hand_in(HALF_RIGHT, "--at", "2020-01-01 11:00", assignment="exam")
        self.assertEqual(self.run_judge("report", "exam", "--out", "published").returncode, 0)
        self.judge("lti", "sync", 1, "--resend")
        self.settle()
        self.assertEqual([self.adas_scores(), self.adas("exam")["reason"]], [[], "the exam has not been released"])
        self.judge("release", "exam")
        self.expect(30, item=exam)
        self.judge("extend", "exam", "1001", "2999-01-01")
        self.hand_in(RIGHT, assignment="exam")
        self.settle()
        self.assertEqual([self.adas_scores(), self.adas("exam")["state"]], [[30], "held"])

    def test_nothing_but_an_excuse_erases_a_grade_and_that_only_one_of_ours(self):
        self.site.grades[self.item, ADA["sub"]] = "typed by the teacher"
        self.settle()
        self.adjust("--excuse")
        self.settle()
        self.assertEqual(self.on_site(), "typed by the teacher")
        self.adjust("--undo")
        self.adjust("--score", 20)
        self.expect(20)
        self.assertEqual(self.site.scores[-1][CANVAS_SUBMISSION], {"new_submission": False})
        self.adjust("--undo")
        self.settle()
        self.assertEqual([self.on_site(), self.adas()["state"]], [(20, 60), "differs"])
        self.adjust("--excuse")
        self.expect(None)
        self.assertEqual(self.adas_scores(), [20, None])

    def test_removing_the_assignment_the_member_or_the_connection_leaves_the_site_as_it_is(self):
        self.adjust("--score", 20)
        self.expect(20)
        self.judge("assignment", "remove", "hw1")
        self.sync()
        self.assertIn("no such assignment", self.courses()[0]["line_items"][0]["trouble"])
        self.assign("hw1")
        self.site.roster = [TESS, BOB]
        self.sync()
        self.adjust("--score", 25)
        self.settle()
        self.assertEqual([self.adas_scores(), self.adas()["state"]], [[20], "held"])
        self.judge("lti", "disconnect", 1)
        self.assertEqual(self.judge("lti", "grades")["grades"], [])

    def test_a_grade_outlasts_an_outage_a_restart_and_a_revoked_token(self):
        self.site.refuse("scores", 503)
        self.adjust("--score", 20)
        self.until(lambda: "answered 503" in self.adas().get("reason", ""), True)
        self.assertEqual(self.adas()["state"], "waiting")
        self.serve()
        self.site.faults.clear()
        self.expect(20)
        self.site.tokens.clear()
        self.adjust("--score", 21)
        self.expect(21)

    def test_a_score_whose_answer_was_lost_in_a_crash_is_put_right(self):
        self.adjust("--score", 20)
        self.expect(20)
        killed = threading.Event()

        def take_it_and_kill(request):
            self.site.faults.clear()
            request.post_scores()
            self.daemon.kill()
            killed.set()
            raise Refusal(500)
        self.site.faults["scores"] = take_it_and_kill
        self.adjust("--score", "+5")
        self.assertTrue(killed.wait(90))
        self.adjust("--undo")
        self.serve()
        self.expect(20)
        self.assertEqual(self.adas_scores()[-2:], [25, 20])

    def test_an_excuse_clears_a_first_score_whose_answer_was_lost(self):
        def take_it_and_fail(request):
            request.post_scores()
            raise Refusal(500)
        self.site.faults["scores"] = take_it_and_fail
        self.adjust("--score", 20)
        self.expect(20)
        self.adjust("--excuse")
        self.expect(None)

    def test_no_zero_goes_for_one_who_has_done_nothing_and_is_excused_from_a_part(self):
        self.write("a.yaml", "name: hw2\nproblems: {sum: 30, false-coin: 30}\n")
        self.judge("assignment", "add", "a.yaml")
        self.arrive(TESS, item=self.site.add_line_item("hw2"))
        self.adjust("--excuse", "--problem", "sum", assignment="hw2")
        self.settle()
        self.assertEqual(self.adas_scores(), [])

    def test_a_column_that_keeps_failing_holds_up_no_other(self):
        self.assign("hw2")
        broken = self.site.add_line_item("hw2")
        self.site.roster += [person(str(number), f"S {number}", number=f"s{number}") for number in range(10, 30)]
        self.sync()
        self.site.refuse(f"items/{broken}/item/scores", 500)
        for number in range(10, 30):
            self.adjust("--score", 5, user=f"s{number}", assignment="hw2")
        self.adjust("--score", 20)
        self.expect(20)
        self.assertLess(sum(f"items/{broken}/item/scores" in line for line in self.site.requests), 20)

    def test_a_column_whose_link_is_for_another_assignment_now_loses_our_scores_and_no_others(self):
        self.assign("hw2")
        self.site.grades[self.item, BOB["sub"]] = "typed by the teacher"
        self.adjust("--score", 20)
        self.expect(20)
        self.site.line_items[self.item]["resourceId"] = "hw2"
        self.sync()
        self.expect(None)
        self.assertEqual(self.on_site(BOB), "typed by the teacher")
        self.adjust("--score", 40, assignment="hw2")
        self.expect(40)

    def test_a_teachers_comment_in_moodle_outlasts_each_score(self):
        score = 20
        for typed, kept in [('<p dir="ltr">Nice, as a &lt; b.</p><p>Zoë</p>', "Nice, as a < b.\nZoë"),
                            ("<ul><li>first</li><li>second</li></ul>", "first\nsecond"),
                            ("Good work<br>a &lt; b", "Good work\na < b"),
                            ("<p> is a tag; use vector<int>, as a < b", "<p> is a tag; use vector<int>, as a < b")]:
            self.site.comments[self.item, ADA["sub"]] = typed
            for score in (score + 1, score + 2):
                self.adjust("--score", score)
                self.expect(score)
                self.assertEqual(self.site.comments[self.item, ADA["sub"]], kept)

    def test_moodles_conflict_and_canvass_throttle_are_tried_again(self):
        answers = [(409, [], None, "Refusing score with an earlier timestamp"),
                   (403, "403 Forbidden (Rate Limit Exceeded)")]

        def at_first(_request):
            if answers:
                raise Refusal(*answers.pop(0))
        self.site.faults["scores"] = at_first
        self.adjust("--score", 20)
        self.expect(20)

    def test_a_refusal_is_shown_holds_up_nobody_else_and_is_tried_again_on_request(self):
        refusals = []

        def only_ada(request):
            if json.loads(request.body)["userId"] == ADA["sub"]:
                refusals.append(request.body)
                raise Refusal(422, {"errors": {"message": "This assignment is still <b>unpublished"}})
        self.site.faults["scores"] = only_ada
        self.adjust("--score", 20)
        self.settle()
        self.assertEqual([len(refusals), self.adas()["state"]], [1, "refused"])
        self.assertIn("still <b>unpublished", self.arrive(TESS).send("/lti/grades?assignment=hw1").text)
        self.site.faults.clear()
        self.judge("lti", "sync", 1)
        self.expect(20)
        self.until(lambda: self.adas()["state"], "sent")
        self.site.grades.clear()
        self.judge("lti", "sync", 1, "--resend")
        self.expect(20)

    def test_a_column_that_is_added_changed_or_deleted_is_followed(self):
        self.assign("hw2")
        self.adjust("--score", 20)
        self.adjust("--score", 40, assignment="hw2")
        second, third = self.site.add_line_item("hw1"), self.site.add_line_item("hw1")
        self.site.line_items[second]["tag"] = "another"
        self.sync()
        self.expect(20, item=third)
        self.site.line_items[third]["resourceId"] = "hw2"
        self.sync()
        self.expect(40, item=third)

        edited = self.site.claims(TESS, third)
        edited[CLAIM + "custom"]["assignment"] = "hw1"
        Visitor(self.url).launch(self.site, edited)
        self.expect(20, item=third)
        self.sync()
        self.settle()
        self.assertEqual([self.on_site(item=second), self.on_site(item=third)], [None, (20, 60)])
        del self.site.line_items[third]
        self.sync()
        self.until(lambda: len(self.courses()[0]["line_items"]), 1)

    def test_a_course_that_is_not_connected_gets_no_grades(self):
        copy = self.site.add_line_item("hw1")
        claims = {**self.site.claims(TESS, copy), CLAIM + "context": {"id": "3"}}
        self.assertIn("lineitem", claims[GRADES + "claim/endpoint"])
        self.site.line_items[copy]["tag"] = "of the other course"
        Visitor(self.url).launch(self.site, claims)
        self.settle()
        self.assertEqual({score["item"] for score in self.site.scores}, {self.item})
