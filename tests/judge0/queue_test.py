"""Runs among a course's jobs: restarts, workers, turns, expiry and callbacks."""

import contextlib
import http.server
import json
import os
import queue
import socket
import sqlite3
import subprocess
import threading
import time

from client import ACCEPTED, BASH, C, PROCESSING, PYTHON, QUEUED, RIGHT, WithJudge0, encoded

SLEEPER = {"language_id": BASH, "source_code": "sleep 0.5"}


class Receiver(http.server.ThreadingHTTPServer):
    """Takes callbacks. It hangs up on so many first, and redirects those for /away."""

    def __init__(self):
        self.calls = queue.Queue()
        self.hang_ups = 0
        super().__init__(("127.0.0.1", 0), self.Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_PUT(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.server.calls.put((self.path, body))
            self.server.hang_ups -= 1
            if self.server.hang_ups < 0:
                self.send_response(307 if self.path == "/away" else 200)
                self.send_header("Location", "/followed")
                self.end_headers()

        def log_message(self, *_):
            pass


class Queue(WithJudge0):
    serve_options = ("--judge0", "--jobs", "1")

    def queue_batch(self, count, key=None):
        status, items = self.ask("POST /submissions/batch", {"submissions": [SLEEPER] * count}, key)
        self.assertEqual(status, 201, items)
        return [item["token"] for item in items]

    def count_stored(self):
        with contextlib.closing(sqlite3.connect(self.folder / "data/judge.db")) as database:
            return database.execute("SELECT count(*) FROM executions").fetchone()[0]

    def test_runs_survive_a_kill(self):
        running, waiting = self.queue("sleep 2; echo late", BASH), self.queue("print('next')")
        self.until(lambda: self.status_of(running) >= PROCESSING, True)
        self.serve()
        self.assertEqual([self.result_of(token)["stdout"] for token in (running, waiting)], ["late\n", "next\n"])

    def test_sigterm_lets_a_run_finish_and_keeps_the_rest(self):
        running, waiting = self.queue("sleep 2; date +%s", BASH), self.queue("print('next')")
        self.until(lambda: self.status_of(running) >= PROCESSING, True)
        self.daemon.terminate()
        self.assertEqual(self.daemon.wait(), 0)
        stopped_at = time.time()
        self.serve()
        self.assertLessEqual(int(self.result_of(running)["stdout"]), stopped_at)
        self.assertEqual(self.result_of(waiting)["stdout"], "next\n")

    def test_a_flood_of_runs_holds_up_neither_the_course_nor_another_key(self):
        flood = [token for _ in range(10) for token in self.queue_batch(20)]
        self.write("right.c", RIGHT)
        judged = self.judge("submit", "sum", "right.c", "--server", self.url, "--key", self.staff_key)
        self.assertEqual(judged["verdict"], "AC")
        self.assertEqual(self.printed("print(1)", key=self.staff_key), "1\n")
        self.assertEqual(self.status_of(flood[-1]), QUEUED)

    def test_one_keys_full_queue_is_not_anothers(self):
        self.queue("sleep 20", BASH, wall_time_limit=20)
        statuses = [self.ask("POST /submissions/batch", {"submissions": [SLEEPER] * 20}) for _ in range(70)]
        self.assertIn((503, {"error": "queue is full"}), statuses)
        self.queue("1", key=self.staff_key)

    def test_a_students_waiting_runs_have_a_size_limit(self):
        ada = self.judge("user", "add", "ada")["key"]
        large = {"wall_time_limit": 20, "stdin": "x" * 3_000_000}
        statuses = [self.post("", "sleep 20", BASH, ada, **large)[0] for _ in range(6)]
        self.assertEqual((statuses[:4], 503 in statuses), ([201] * 4, True))

    def test_results_expire(self):
        self.serve_options = ("--judge0", "--judge0-keep", "3s")
        self.serve()
        token = self.execute("print(1)")["token"]
        self.until(lambda: self.ask("GET /submissions/" + token)[0], 404)
        self.until(self.count_stored, 0)

    def test_they_go_to_workers(self):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = str(spare.getsockname()[1])
        nats = "nats://127.0.0.1:" + port
        self.serve_options = ("--judge0", "--jobs", "0", "--nats", nats)
        self.start(["/usr/sbin/nats-server", "-js", "-a", "127.0.0.1", "-p", port, "-sd", self.folder / "nats"])
        self.serve()
        self.assertEqual(self.get("/languages"), [])
        self.start([os.environ["JUDGE"], "worker", "--nats", nats])
        self.until(lambda: {C, PYTHON} <= {language["id"] for language in self.get("/languages")}, True)
        _, done = self.post("wait=true&base64_encoded=true", encoded(RIGHT), C, stdin=encoded(b"20 22 \xff"))
        self.assertEqual((done["status"]["id"], done["stdout"]), (ACCEPTED, "NDIK\n"))
        self.assertEqual(len(self.printed("print('x' * 3_000_000)", max_file_size=4096)), 3_000_001)

    def start(self, command):
        process = self.enterContext(subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL,
                                                     stderr=subprocess.DEVNULL))
        self.addCleanup(process.kill)


class Callbacks(WithJudge0):
    def setUp(self):
        self.receiver = self.enterContext(Receiver())
        self.addCleanup(self.receiver.shutdown)
        self.serve_options = ("--judge0", "--judge0-callback", self.receiver.host, "--judge0-callback", "site.invalid")
        super().setUp()

    def test_a_listed_host_gets_the_result_and_no_redirect_is_followed(self):
        for path in ("/away", "/done?id=1"):
            token = self.queue("print(1)", callback_url=f"http://{self.receiver.host}{path}")
            called, body = self.receiver.calls.get(timeout=90)
            self.assertEqual((called, body["token"], body["stdout"]), (path, token, "MQo=\n"))

    def test_one_that_is_not_answered_is_made_again_after_a_restart(self):
        self.receiver.hang_ups = 1
        token = self.queue("print(1)", callback_url=f"http://{self.receiver.host}/")
        self.receiver.calls.get(timeout=90)
        self.serve()
        self.assertEqual(self.receiver.calls.get(timeout=90)[1]["token"], token)

    def test_every_other_address_is_refused(self):
        host, port = self.receiver.host.split(":")
        for url in (f"http://localhost:{port}/", f"http://{host}/", f"http://site.invalid@{host}:1/",
                    f"file://{host}:{port}/", f"http://site.invalid:{port}/", f"http://site.invalid\\@{host}:1/",
                    "http://a.site.invalid/", host):
            self.assertIn("callback_url", self.complaints("1", callback_url=url), url)
        refused = self.run_judge("serve", "--listen", "127.0.0.1:0", "--judge0", "--judge0-callback", "https://a/b")
        self.assertIn("is not one host", refused.stderr)
