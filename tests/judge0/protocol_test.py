"""Routes, fields and errors, as Judge0 1.13.1 has them."""

import datetime
import json
import uuid

from client import ACCEPTED, C, PROJECT, PYTHON, WithJudge0, archive, encoded


class Submissions(WithJudge0):
    def test_a_token_leads_to_the_result_in_judge0s_types(self):
        token = self.queue("print(input())", stdin="hello")
        self.assertEqual(uuid.UUID(token).version, 4)
        whole = self.result_of(token)
        usual = self.get(f"/submissions/{token}/")
        self.assertRegex(usual.pop("time"), r"^\d+\.\d{1,3}$")
        self.assertGreater(usual.pop("memory"), 1000)
        self.assertEqual(usual, {"stdout": "hello\n", "stderr": None, "compile_output": None, "message": None,
                                 "token": token, "status": {"id": 3, "description": "Accepted"}})
        for field in ("created_at", "finished_at"):
            datetime.datetime.strptime(whole.pop(field), "%Y-%m-%dT%H:%M:%S.%fZ")
        self.assertRegex(whole.pop("language")["name"], r"^Python \(3\.\d+\.\d+\)$")
        self.assertIsInstance(whole.pop("wall_time"), str)
        self.assertEqual({field: whole[field] for field in whole.keys() - usual.keys() - {"time", "memory"}}, {
            "source_code": "print(input())", "language_id": 71, "stdin": "hello", "expected_output": None,
            "status_id": 3, "number_of_runs": 1, "cpu_time_limit": "5.0", "cpu_extra_time": "1.0",
            "wall_time_limit": "10.0", "memory_limit": 128000, "stack_limit": 64000,
            "max_processes_and_or_threads": 60, "enable_per_process_and_thread_time_limit": False,
            "enable_per_process_and_thread_memory_limit": False, "max_file_size": 1024, "exit_code": 0,
            "exit_signal": None, "compiler_options": None, "command_line_arguments": None,
            "redirect_stderr_to_stdout": False, "callback_url": None, "additional_files": None,
            "enable_network": False})
        self.assertEqual(self.ask(f"GET /submissions/{token}?fields=time,nope,id"),
                         (400, {"error": "invalid fields: [nope, id]"}))

    def test_base64_carries_any_bytes_and_text_refuses_them(self):
        copy = "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"
        status, done = self.post("wait=true&base64_encoded=true", encoded(copy) + "\n", stdin=encoded(b"\xff" * 46))
        self.assertEqual((status, done["stdout"]), (201, "/" * 60 + "\n/w==\n"))
        status, refusal = self.ask("GET /submissions/" + done["token"])
        self.assertEqual(status, 400)
        self.assertIn("use base64_encoded=true", refusal["error"])
        self.assertEqual(self.ask("GET /submissions/batch?tokens=" + done["token"])[0], 400)
        status, refusal = self.post("wait=true", "import sys; sys.stdout.buffer.write(bytes([255]))")
        self.assertEqual((status, sorted(refusal)), (201, ["error", "token"]))
        self.assertEqual(self.post("base64_encoded=true", "print(1)"), (422, {"source_code": ["is not base64"]}))

    def test_numbers_and_switches_may_be_text_and_the_body_a_form(self):
        done = self.execute("print(input())", "71", stdin=12, cpu_time_limit="0.5", memory_limit=64000.0,
                            stack_limit=None, max_file_size="", redirect_stderr_to_stdout="true", enable_network="0")
        self.assertEqual([done[field] for field in ("stdout", "cpu_time_limit", "memory_limit", "stack_limit",
                                                    "max_file_size", "redirect_stderr_to_stdout")],
                         ["12\n", "0.5", 64000, 64000, 1024, True])
        _, text = self.send("POST", f"/judge0/submissions/?wait=true&X-Auth-Token={self.key}",
                            "language_id=71&source_code=print(1+%2B+2)",
                            Content_Type="application/x-www-form-urlencoded")
        self.assertEqual(json.loads(text)["stdout"], "3\n")

    def test_each_mistake_is_named_under_its_field(self):
        self.assertEqual(self.ask("POST /submissions", {}), (422, {
            "source_code": ["can't be blank"], "language_id": ["can't be blank", "language with id  doesn't exist"]}))
        self.assertEqual(self.complaints("1", 999), {"language_id": ["language with id 999 doesn't exist"]})
        self.assertEqual(self.complaints(
            "1", wall_time_limit=21, memory_limit=1, number_of_runs=0, stack_limit="big", max_file_size=4097,
            enable_network=True, compiler_options="-O2", command_line_arguments="é" * 513, callback_url="http://a/"), {
            "wall_time_limit": ["must be less than or equal to 20.0"],
            "memory_limit": ["must be greater than or equal to 2048"],
            "number_of_runs": ["must be greater than 0"],
            "stack_limit": ["is not a number"],
            "max_file_size": ["must be less than or equal to 4096"],
            "enable_network": ["enabling network is not allowed"],
            "compiler_options": ["setting compiler options is only allowed for compiled languages"],
            "command_line_arguments": ["is too long (maximum is 512 characters)"],
            "callback_url": ["setting callback is not allowed"]})
        self.assertEqual(self.complaints("1", PROJECT),
                         {"source_code": ["must be blank"], "additional_files": ["can't be blank"]})
        for options in ("'open", "a\0b"):
            self.assertIn("compiler_options", self.complaints("1", C, compiler_options=options))
        for files, cause in ((encoded("no zip"), ""), (archive({"../up": "x"}), "outside"),
                             (archive({"zeros": bytes(11 << 20)}), "more than 10"),
                             (archive({str(i): "" for i in range(1001)}), "more than 1000")):
            self.assertIn(cause, self.complaints("1", additional_files=files)["additional_files"][0])
        self.assertEqual(self.send("POST", "/judge0/submissions", "{", X_Auth_Token=self.key)[0].status, 400)
        self.assertEqual(self.get("/submissions")["meta"]["total_count"], 0)

    def test_a_batch_answers_item_by_item(self):
        good = {"source_code": "print(2)", "language_id": PYTHON}
        batch = {"submissions": [good, {**good, "language_id": 1}, good]}
        status, (first, bad, last) = self.ask("POST /submissions/batch", batch)
        self.assertEqual((status, bad), (201, {"language_id": ["language with id 1 doesn't exist"]}))
        for item in (first, last):
            self.result_of(item["token"])
        self.assertEqual(self.get(f"/submissions/batch?tokens={last['token']},no,{first['token']}&fields=token,stdout"),
                         {"submissions": [{**last, "stdout": "2\n"}, None, {**first, "stdout": "2\n"}]})
        self.assertEqual(self.ask("POST /submissions/batch", {"submissions": [{}]})[0], 422)
        self.assertEqual(self.ask("POST /submissions/batch", {"submissions": [good] * 21}),
                         (400, {"error": "number of submissions in a batch should be less than or equal to 20"}))
        for line in ("POST /submissions/batch", "GET /submissions/batch"):
            self.assertEqual(self.ask(line), (400, {"error": "there should be at least one submission in a batch"}))

    def test_they_are_listed_in_pages_counted_and_deleted(self):
        tokens = [self.execute(f"print({i})")["token"] for i in range(3)]
        self.assertEqual(self.get("/submissions?per_page=2&page=2&fields=token"), {
            "submissions": [{"token": tokens[0]}],
            "meta": {"current_page": 2, "next_page": None, "prev_page": 1, "total_pages": 2, "total_count": 3}})
        self.assertEqual(self.ask("GET /submissions?page=0"), (400, {"error": "invalid page: 0"}))
        self.assertEqual(self.ask(f"DELETE /submissions/{tokens[1]}?fields=stdout"), (200, {"stdout": "MQo=\n"}))
        self.assertEqual(self.ask(f"GET /submissions/{tokens[1]}")[0], 404)
        statistics = self.get("/statistics")
        self.assertEqual((statistics["submissions"]["total"], statistics["statuses"]),
                         (2, [{"status": {"id": ACCEPTED, "name": "Accepted"}, "count": 2}]))
        unfinished = self.queue("import time; time.sleep(20)", wall_time_limit=20)
        status, refusal = self.ask("DELETE /submissions/" + unfinished)
        self.assertEqual(status, 400)
        self.assertIn("cannot be deleted because its status is", refusal["error"])


class Information(WithJudge0):
    def test_the_routes_that_clients_start_with(self):
        self.assertEqual(self.get("/about")["version"], "1.13.1")
        configuration = self.get("/config_info")
        self.assertEqual(len(configuration), 39)
        some = ("max_max_file_size", "allow_enable_network", "enable_callbacks")
        self.assertEqual([configuration[key] for key in some], [4096, False, False])
        self.assertEqual(self.get("/statuses")[10], {"id": 11, "description": "Runtime Error (NZEC)"})
        self.assertGreater(self.get("/workers")[0]["available"], 0)
        self.assertIn("CPU(s)", self.get("/system_info"))
        self.assertEqual(self.ask("POST /authenticate"), (200, None))
        self.assertEqual(self.send("GET", "/judge0/version", X_Auth_Token=self.key)[1], b"1.13.1")

    def test_only_installed_languages_are_listed_and_the_operator_can_add_one(self):
        self.write("data/languages.yaml", "python: {tools: [no-such-python], package: python-of-mine}\n"
                                          "awk: {extensions: [.awk], tools: [awk], run: '{awk} -f {main}'}")
        self.write("data/judge0.yaml", "awk: {ids: [200], name: Awk, source: a.awk, run: '{awk} -f a.awk'}")
        self.serve()
        listed = {language["id"]: language["name"] for language in self.get("/languages")}
        self.assertRegex(listed[54], r"^C\+\+ \(GCC \d+\.\d+\.\d+\)$")
        self.assertEqual([id in listed for id in (PYTHON, 105, 200)], [False, False, True])
        self.assertIn("python-of-mine", self.complaints("1")["language_id"][0])
        self.assertEqual(self.get("/languages/105")["source_file"], "main.cpp")
        self.assertEqual(self.ask("GET /languages/71")[0], 404)
        self.assertEqual(self.printed("{print $2}", 200, stdin="a b"), "b\n")
        self.judge("backup", "restored.db")
        (self.folder / "restored").mkdir()
        (self.folder / "restored.db").rename(self.folder / "restored/judge.db")
        self.environment["JUDGE_DATA"] = str(self.folder / "restored")
        self.serve()
        self.assertEqual(self.printed("{print $1}", 200, stdin="a b"), "a\n")


class Keys(WithJudge0):
    def test_it_is_off_by_default_and_then_needs_a_key(self):
        for target in ("/about", "/languages", "/submissions"):
            self.assertEqual(self.send("GET", "/judge0" + target)[0].status, 401)
            self.assertEqual(self.ask("GET " + target, key="jk_wrong")[0], 401)
        asked, _ = self.send("OPTIONS", "/judge0/submissions", Access_Control_Request_Headers="x-auth-token")
        self.assertEqual([asked.headers["Access-Control-Allow-" + what] for what in ("Origin", "Headers")],
                         ["*", "x-auth-token"])
        self.serve_options = ()
        self.serve()
        self.assertEqual(self.post("", "1")[0], 404)

    def test_a_key_has_only_its_own_runs(self):
        token = self.execute("print('secret')")["token"]
        for key in (self.judge("user", "add", "ada")["key"], self.staff_key):
            for method in ("GET", "DELETE"):
                self.assertEqual(self.ask(f"{method} /submissions/{token}", key=key)[0], 404)
            self.assertEqual(self.get("/submissions/batch?tokens=" + token, key), {"submissions": [None]})
            self.assertEqual(self.get("/submissions", key)["submissions"], [])
            self.assertEqual(self.get("/statistics", key)["submissions"]["total"], 0)

    def test_runs_are_no_part_of_the_course_and_a_site_is_not_in_the_class(self):
        self.assign("hw1")
        self.execute("print(1)", key=self.judge("user", "add", "ada")["key"])
        self.execute("print(1)")
        self.assertEqual(self.run_judge("verdicts", "--csv").stdout.count("\n"), 1)
        report = self.run_judge("report", "hw1").stdout
        self.assertEqual(("ada" in report, "site" in report), (True, False))
        self.assertNotIn(b"sum", self.send("GET", "/api/v1/problems", Authorization="Bearer " + self.key)[1])
        self.assertRegex(self.run_judge("user", "list").stdout, "judge0:site +for Judge0's API")

    def test_no_roster_takes_over_a_sites_key(self):
        self.judge("user", "import", self.write("roster.csv", "id,name\nsite,Sam Site\n"), "--reset")
        refused = self.run_judge("user", "import", self.write("roster.csv", "id,name\njudge0:site,Eve\n"), "--reset")
        self.assertIn("only calls Judge0's API", refused.stderr)
        self.assertIn("no other role", self.run_judge("user", "set", "judge0:site", "--role", "staff").stderr)
        self.assertEqual(self.printed("print(1)"), "1\n")

    def test_a_student_is_held_to_a_rate_and_a_site_is_not(self):
        batch = {"submissions": [{"language_id": PYTHON, "source_code": "1"}] * 20}
        ada = self.judge("user", "add", "ada")["key"]
        statuses = [self.ask("POST /submissions/batch", batch, ada)[0] for _ in range(12)]
        self.assertEqual((statuses[:6], 429 in statuses), ([201] * 6, True))
        self.assertEqual({self.ask("POST /submissions/batch", batch)[0] for _ in range(12)}, {201})
