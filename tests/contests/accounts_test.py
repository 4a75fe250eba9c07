"""Who a contest's people are, and what a contest leaves alone in its course."""

import io
import zipfile

from hall import CLICS, HALF_RIGHT, OTTERS, OWLS, RIGHT, InContest


class Accounts(InContest):
    def test_passwords_are_hashed_and_guessing_holds_up_only_that_username_at_that_address(self):
        stored = b"".join(path.read_bytes() for path in (self.folder / "data").glob("judge.db*"))
        self.assertNotIn(OTTERS[1].encode(), stored)
        self.assertIn(b"$y$", stored)
        self.assertEqual(self.ask(CLICS + "/account", ("OTTERS", OTTERS[1]))["team_id"], "1")
        statuses = [self.open(CLICS, ("otters", f"guess {n}"), X_Forwarded_For="192.0.2.1").status for n in range(30)]
        self.assertEqual([statuses[:10], statuses[-1]], [[401] * 10, 429])
        for known_to_work in (OTTERS, OWLS):
            self.ask(CLICS, known_to_work, X_Forwarded_For="192.0.2.1")
        self.ask(CLICS, ("otters", "guess"), status=401, X_Forwarded_For="192.0.2.1, 192.0.2.2")

    def test_a_new_password_ends_the_old_one_and_its_sessions(self):
        self.import_package("--name", "rehearsal")
        key, otters, owls = self.key_of("cup:otters"), self.signed_in(OTTERS), self.signed_in(OWLS)
        [account] = self.judge("contest", "edit-team", "cup", "Otters", "--new-password")["accounts"]
        self.import_package("--replace")
        for old in (OTTERS, key):
            self.ask(CLICS, old, status=401)
        self.assertEqual(self.ask(CLICS + "/account", ("otters", account["password"]))["team_id"], "1")
        self.assertEqual([visitor.send("/submissions").status for visitor in (otters, owls)], [303, 200])

    def test_a_packages_jury_comes_only_on_request_and_is_never_an_existing_user(self):
        self.assertIn("1 account of the jury", str(self.imported["warnings"]))
        self.ask(CLICS, ("staff", "weak"), status=401)
        self.import_package("--replace", "--jury-accounts")
        self.assertEqual(self.ask(CLICS + "/account", ("staff", "weak"))["type"], "admin")
        self.assertEqual([user["name"] for user in self.judge("user", "list")["users"]], ["cup:staff", "staff"])
        self.judge("user", "remove", "cup:staff")
        self.ask(CLICS, ("staff", "weak"), status=401)

    def test_a_second_contest_shares_an_account_only_with_its_password_and_replaces_no_problem(self):
        self.package["accounts.json"] = self.package["accounts.json"].replace("wet fur", "dry fur")
        again = self.import_package("--name", "final")
        self.assertEqual([team["members"] for team in again["teams"]], [["final:otters"], ["cup:owls"]])
        self.assertEqual([problem["id"] for problem in again["problems"]], ["final-add"])
        self.assertEqual(self.import_package("--name", "final", "--replace")["problems"], again["problems"])
        self.assertIsNone(self.ask("/clics/contests/final/account", OTTERS)["team_id"])

    def test_a_contest_is_in_no_grade_and_its_guests_see_nothing_of_the_course(self):
        self.write("a.yaml", "name: hw\nproblems: {sum: 60, add: 40}\n")
        self.judge("assignment", "add", "a.yaml")
        ada = ("ada", self.judge("user", "add", "ada")["key"])
        self.judge("contest", "add-team", "cup", "Class", "--members", "ada")
        self.assertIn("through the assignment hw", str(self.judge("contest", "show", "cup")["warnings"]))
        work = {"problem": "add", "filename": "a.c", "source": RIGHT}
        self.assertIn("say which", self.ask("/api/v1/submissions", ada, work, 400)["error"])
        self.ask("/api/v1/submissions?wait=90", ada, {**work, "assignment": "cup"}, 202)
        homework = {**work, "source": HALF_RIGHT, "assignment": "hw"}
        self.assertEqual(self.ask("/api/v1/submissions?wait=90", ada, homework, 202)["score"], 30)
        self.ask("/api/v1/submissions", self.staff, {**homework, "user": "cup:owls"}, 403)
        self.submit(OTTERS, RIGHT)
        self.assertEqual(sorted(solved for _, _, solved in self.scores()), [0, 1, 1])

        self.judge("report", "hw", "--out", "grades")
        rows = (self.folder / "grades/grades.csv").read_text().splitlines()[1:]
        self.assertEqual([row.split(",")[0] for row in rows], ["ada"])
        self.assertIn("12", rows[0].split(","))
        self.assertEqual([own["name"] for own in self.judge("assignment", "list")["assignments"]], ["hw"])
        otters = self.key_of("cup:otters")
        self.assertEqual(self.ask("/api/v1/assignments", otters)["assignments"], [])
        self.ask("/api/v1/submissions", otters, {**work, "problem": "sum"}, 404)
        self.assertIn("name of a contest", self.run_judge("assignment", "add", self.write(
            "b.yaml", "name: cup\nproblems: {sum: 1}\n")).stderr)
        self.assertIn("name of an assignment", self.run_judge("contest", "set", "hw").stderr)

    def test_importing_again_undoes_nothing_once_the_contest_has_begun(self):
        self.submit(OTTERS, RIGHT)
        self.judge("contest", "set", "cup", "add", "sum", "--duration", "3h", "--public", "no")
        self.judge("contest", "edit-team", "cup", "2", "--hidden", "yes", "--name", "Test")
        self.judge("assignment", "add", self.write("a.yaml", "name: hw\nproblems: {add: 1}\n"))
        before = self.judge("contest", "show", "cup")
        self.assertIn("add is not replaced", str(self.import_package("--replace")["warnings"]))
        self.assertEqual(self.judge("contest", "show", "cup"), before)
        self.assertEqual(self.scores(OTTERS), [(1, "1", 1)])
        self.assertEqual([team["id"] for team in self.ask(CLICS + "/teams", OTTERS)], ["1"])

    def test_before_the_start_a_team_that_gets_another_account_loses_the_old_one(self):
        self.shift(-10)
        self.package["accounts.json"] = self.package["accounts.json"].replace("otters", "beavers")
        self.assertEqual(self.import_package("--replace")["teams"][0]["members"], ["cup:beavers"])
        self.ask(CLICS, OTTERS, status=401)

    def test_work_stays_with_its_team_and_an_exam_keeps_it_from_teammates(self):
        ada, bob = [(name, self.judge("user", "add", name)["key"]) for name in ("ada", "bob")]
        self.judge("contest", "add-team", "cup", "Class", "--members", "ada,bob")
        files = "/clics/" + self.submit(ada, RIGHT)["files"][0]["href"]
        self.judge("contest", "edit-team", "cup", "Class", "--members", "bob")
        self.judge("contest", "edit-team", "cup", "Owls", "--members", "ada")
        self.assertEqual(self.scores()[:2], [(1, "3", 1), (2, "1", 0)])
        self.assertEqual(self.open(files, bob).status, 200)
        self.assign("exam", f"exam: true\nopens: {self.minutes_ago(1)}\ncloses: {self.minutes_ago(-60)}\n")
        self.ask(files, bob, status=404)

    def test_a_removed_contest_comes_back_whole_and_so_does_a_backup(self):
        self.submit(OTTERS, RIGHT)
        self.assertIn("has taken part", self.run_judge("contest", "remove-team", "cup", "1").stderr)
        self.judge("contest", "remove", "cup")
        self.ask(CLICS, OTTERS, status=401)
        self.assertIn("has been removed", self.run_judge("contest", "import", "cup.zip", "--replace").stderr)
        self.judge("contest", "set", "cup")
        self.assertEqual(self.scores(OTTERS), [(1, "1", 1), (2, "2", 0)])
        (self.folder / "copy").mkdir()
        self.judge("backup", "copy/judge.db")
        self.assertEqual(self.judge("contest", "standings", "cup", "--data", "copy"),
                         self.judge("contest", "standings", "cup"))


class Submitting(InContest):
    def test_only_a_team_submits_for_itself_now_in_an_allowed_language(self):
        self.submit(None, RIGHT, status=401)
        self.submit(OTTERS, RIGHT, status=403, team_id="2")
        self.submit(OTTERS, RIGHT, status=403, time=self.minutes_ago(20))
        self.submit(OTTERS, RIGHT, status=400, problem_id="sum")
        self.submit(OTTERS, RIGHT, status=400, files=[])
        self.submit(self.staff, RIGHT, status=400)
        self.judge("contest", "set", "cup", "--languages", "python")
        self.assertIn("does not allow C", self.submit(OTTERS, RIGHT, status=400)["message"])
        self.assertEqual([language["id"] for language in self.ask(CLICS + "/languages")], ["python3"])
        self.assertEqual(self.ask(CLICS + "/submissions"), [])

    def test_a_form_works_from_a_client_but_not_from_another_site(self):
        source = "print(sum(map(int, input().split())))"
        parts = [('name="problem"', "add"), ('name="language"', "python3"), ('name="code[]"; filename="a.py"', source)]
        form = "".join(f"--x\r\nContent-Disposition: form-data; {head}\r\n\r\n{text}\r\n" for head, text in parts)
        request = ("/clics/api/v4/contests/cup/submissions", OTTERS, form + "--x--\r\n")
        self.ask(*request, 403, Content_Type="multipart/form-data; boundary=x", Origin="https://other.invalid")
        made = self.ask(*request, 201, Content_Type="multipart/form-data; boundary=x")
        self.until(self.scores, [(1, "1", 1), (2, "2", 0)])
        files = "/clics/" + made["files"][0]["href"]
        for who in (OTTERS, self.staff):
            self.assertEqual(zipfile.ZipFile(io.BytesIO(self.open(files, who).read())).read("a.py").decode(), source)
        self.ask(files, OWLS, status=403)
