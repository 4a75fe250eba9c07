"""A contest from before its start to after its thaw."""

import json
import re

from hall import CLICS, HALF_RIGHT, OTTERS, OWLS, RIGHT, InContest, Visitor

ONLY_SECOND = HALF_RIGHT.replace("3", "7")


class Running(InContest):
    def test_nothing_of_the_problems_shows_before_the_start_and_nothing_is_taken(self):
        self.shift(-10)
        otters, student = self.key_of("cup:otters"), ("ada", self.judge("user", "add", "ada")["key"])
        told = [self.signed_in(OTTERS).send(page).body for page in ("/contests/cup", "/contests/cup/scoreboard")]
        told += [json.dumps(self.ask(f"{CLICS}/{end}", OTTERS)) for end in ("problems", "awards", "scoreboard")]
        told += [json.dumps(self.ask("/api/v1/" + end, who)) for who in (otters, student)
                 for end in ("problems", "contests", "contests/cup", "contests/cup/standings")]
        self.assertEqual(re.findall(r'Addition|["/-]add"', "".join(told) + json.dumps(self.events(OTTERS))), [])
        self.ask("/api/v1/problems/add", otters, status=404)
        self.submit(OTTERS, RIGHT, status=400)
        self.assertEqual(self.ask(CLICS + "/problems", self.staff)[0]["name"], "Addition")

        self.shift(1)
        self.assertEqual([problem["id"] for problem in self.ask("/api/v1/problems", otters)["problems"]], ["add"])
        self.ask("/api/v1/problems/add", student, status=404)
        self.ask("/api/v1/problems/sum", student)

    def test_standings_follow_a_rejudge_and_a_disqualification(self):
        for source in ("no program", HALF_RIGHT, RIGHT):
            self.submit(OTTERS, source)
        self.submit(OWLS, RIGHT)
        otters, owls = sorted(self.judge("contest", "standings", "cup")["rows"], key=lambda row: row["team"])
        self.assertEqual(otters["penalty"] - otters["problems"][0]["minute"], 20)
        self.assertIn(owls["penalty"], range(30, 36))
        self.assertEqual(self.scores(), [(1, "2", 1), (2, "1", 1)])
        self.assertEqual(self.scores(query="?group_id=day"), [(1, "1", 1)])

        self.judge("contest", "disqualify", "cup", "Owls")
        self.assertEqual(self.scores(), [(1, "1", 1)])
        self.assertIn("disqualified", self.submit(OWLS, RIGHT, status=403)["message"])

        self.package["problems/add/tests/2.ans"] = "3\n"
        self.import_package("--replace")
        self.judge("contest", "disqualify", "cup", "2", "--undo")
        self.judge("rejudge", "--assignment", "cup", "--server", self.url, "--key", self.staff_key)
        self.assertEqual(self.scores(), [(1, "1", 1), (2, "2", 0)])

    def test_ioi_adds_the_best_of_each_subtask(self):
        self.judge("contest", "set", "cup", "--style", "ioi")
        self.submit(OTTERS, HALF_RIGHT)
        self.submit(OTTERS, ONLY_SECOND)
        number = self.submit(OWLS, ONLY_SECOND)["id"]
        self.assertEqual(self.scores(), [(1, "1", 100), (2, "2", 70)])
        self.assertEqual(self.ask(f"/api/v1/submissions/{number}", self.key_of("cup:owls"))["score"], 70)

    def test_a_team_gets_only_its_verdict_until_the_end(self):
        number = self.submit(OTTERS, HALF_RIGHT)["id"]
        otters = self.key_of("cup:otters")
        target = f"/api/v1/submissions/{number}?history&explain&wait=90"
        during = self.ask(target, otters)
        self.assertEqual([during[key] for key in ("verdict", "score", "tests", "message", "time_ms")],
                         ["WA", 0, [], "", 0])
        self.assertIsNone(during.get("feedback"))
        self.judge("contest", "set", "cup", "--duration", "25min")
        after = self.ask(target, otters)
        self.assertEqual([after["score"], len(after["tests"])], [30, 2])

    def test_no_page_route_or_stream_tells_a_frozen_result(self):
        self.shift(110)
        owls_key, owls, otters = self.key_of("cup:owls"), self.signed_in(OWLS), self.signed_in(OTTERS)
        number = self.submit(OTTERS, RIGHT)["id"]

        def told():
            pages = [visitor.send(page).text for visitor in (owls, Visitor(self.url))
                     for page in ("/contests/cup", "/contests/cup/scoreboard", "/contests/cup/reveal", "/submissions",
                                  f"/submissions/{number}", "/queue")]
            board = self.open("/contests/cup/scoreboard/events")
            routes = [self.open(f"{CLICS}/{end}", who).read() for who in (None, OWLS)
                      for end in ("judgements", f"judgements/{number}", "awards", "submissions", "teams",
                                  "event-feed?stream=false", f"submissions/{number}/files")]
            routes += [self.open("/api/v1/" + end, owls_key).read()
                       for end in ("contests/cup/standings", "submissions", f"submissions/{number}")]
            counts = re.findall(r"judge_judgements_total\S+ [1-9]", self.open("/metrics").read().decode())
            return pages, board.readline() + board.readline(), routes, self.ask(CLICS + "/scoreboard")["rows"], counts

        accepted = told()
        self.assertEqual(accepted[3][0]["problems"][0], {"problem_id": "add", "num_judged": 0, "num_pending": 1,
                                                         "solved": False})
        self.assertEqual(accepted[4], [])
        self.assertEqual(self.scores(OTTERS), [(1, "1", 0), (1, "2", 0)])
        self.assertEqual(self.scores(self.staff), [(1, "1", 1), (2, "2", 0)])
        self.assertIn("AC", otters.send("/contests/cup").text)

        self.write("data/problems/add/tests/2.ans", "8\n")
        self.judge("rejudge", "--assignment", "cup", "--server", self.url, "--key", self.staff_key)
        self.assertEqual(self.ask(f"{CLICS}/judgements/{number}", OTTERS)["judgement_type_id"], "WA")
        self.assertEqual(told(), accepted)

    def test_more_time_uncovers_no_frozen_result_and_makes_no_practice_count(self):
        self.submit(self.staff, RIGHT, team_id="2", time=self.minutes_ago(15))
        self.judge("contest", "set", "cup", "--duration", "25min")
        self.submit(OTTERS, RIGHT)
        self.assertEqual(self.judge("contest", "set", "cup", "--duration", "2h")["freeze_ms"], 115 * 60_000)
        self.assertEqual([self.scores(), self.scores(self.staff)],
                         [[(1, "1", 0), (1, "2", 0)], [(1, "2", 1), (2, "1", 0)]])
        self.assertIn("see 1 result from the freeze", str(self.judge("contest", "set", "cup", "--freeze", "1h")))

    def test_practice_does_not_count_and_the_feed_ends_once_all_is_final(self):
        self.submit(self.staff, RIGHT, team_id="2", time=self.minutes_ago(15))
        self.assertIn("has not ended", self.run_judge("contest", "thaw", "cup").stderr)
        self.judge("contest", "set", "cup", "--duration", "25min")
        practice = self.submit(OTTERS, RIGHT)["id"]
        self.assertIn("It is practice", self.signed_in(OTTERS).send(f"/submissions/{practice}").text)
        self.assertEqual(self.scores(), [(1, "1", 0), (1, "2", 0)])

        feed = self.open(f"{CLICS}/event-feed?since_token={self.events()[-1]['token']}")
        self.judge("contest", "thaw", "cup")
        self.judge("contest", "finalize", "cup")
        events = [json.loads(line) for line in feed if line.strip()]
        self.assertEqual([event["data"]["judgement_type_id"] for event in events if event["type"] == "judgements"],
                         ["AC"])
        self.assertIsNotNone(events[-1]["data"]["end_of_updates"])
        self.assertEqual(self.scores(), [(1, "2", 1), (2, "1", 0)])

        self.judge("contest", "set", "cup", "--practice", "no")
        self.assertIn("ended at", self.submit(OTTERS, RIGHT, status=403)["message"])
        self.serve()
        self.ask(f"{CLICS}/event-feed?since_token={events[0]['token']}", status=400)
        self.assertEqual(self.scores(), [(1, "2", 1), (2, "1", 0)])

    def test_a_question_and_its_answer_are_the_teams_own_unless_the_jury_tells_all(self):
        target = CLICS + "/clarifications"
        question = self.ask(target, OTTERS, {"text": "Are they small?", "problem_id": "add"}, 201)
        self.assertEqual(self.ask(target, OTTERS, {"text": "Are they small?", "problem_id": "add"}, 201), question)
        self.judge("contest", "clarify", "cup", "Yes.", "--answer", question["id"])
        for body in ({"to_team_id": "1"}, {"from_team_id": "1"}):
            self.ask(target, OWLS, {"text": "Hoot", **body}, 403)
        self.ask(target, OWLS, {"text": "Hoot", "reply_to_id": question["id"]}, 400)
        self.ask(target, OWLS, {"text": "o" * 4001}, 413)
        self.assertEqual([self.ask(target, who) for who in (None, OWLS)], [[], []])
        self.assertNotIn("small", json.dumps(self.events(OWLS)) + self.signed_in(OWLS).send("/contests/cup").text)
        self.assertEqual([own["text"] for own in self.ask(target + "?to_team_id=1", OTTERS)], ["Yes."])

        self.judge("contest", "clarify", "cup", "Very.", "--answer", question["id"], "--to-all")
        self.assertEqual([(own["text"], own["reply_to_id"], own["problem_id"]) for own in self.ask(target)],
                         [("> Are they small?\n\nVery.", None, "add")])

    def test_a_private_contest_is_not_there_for_strangers_and_its_open_streams_end(self):
        streams = [self.open(target) for target in (CLICS + "/event-feed", "/contests/cup/scoreboard/events",
                                                    "/contests/cup/news")]
        self.judge("contest", "set", "cup", "--public", "no")
        for stream in streams:
            stream.read()
        self.assertEqual(self.ask("/clics/contests"), [])
        self.ask(CLICS + "/scoreboard", status=404)
        self.assertEqual(Visitor(self.url).send("/contests/cup/scoreboard").status, 404)
        self.assertEqual(len(self.scores(OTTERS)), 2)
