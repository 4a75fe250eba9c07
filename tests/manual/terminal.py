"""A reader's terminal: an empty home folder, in which the commands of one page are typed in order."""

import contextlib
import datetime
import os
import pathlib
import re
import subprocess
import time

from pages import pipeline_of

JUDGE = pathlib.Path(os.environ["JUDGE"]).resolve()
PROGRAMS = {"judge", "nats-server", "curl", "export", "c++", "cc", "cat", "cp", "echo", "mkdir", "mv"}
PATIENCE = 180  # Seconds. Only a command that hangs gets near it.

# What the pages call the servers and the first key. Each is replaced once the test has started its own.
DAEMON, BROKER, KEY = "127.0.0.1:8080", "broker.example.edu", "jk_..."


def addresses_in(words):
    """What a program would connect to. The address after --site is only printed."""
    for before, word in zip([""] + words, words):
        setting = re.fullmatch(r"(?:JUDGE_SERVER|JUDGE_NATS|--server|--nats)=(.*)", word)
        if setting:
            yield setting[1]
        elif before in ("--server", "--nats") or ("://" in word and before != "--site"):
            yield word
    if words[0] == "curl":
        yield words[-1]


def objection_to(line, own_servers):
    """Why a line must not be typed, or None. This stops an example for a real server that lacks its marker."""
    if "$(" in line or "`" in line:
        return "it runs a command within a command"
    for words in pipeline_of(line):
        if words[0] not in PROGRAMS and not words[0].startswith("build/libexec/judge/plugin-host"):
            return f"{words[0]} is none of the programs that examples may run"
        for word in words:
            if re.search(r"(^|[=<>@])/|\.\./", word):
                return f"{word} is outside the page's folder"
        for address in addresses_in(words):
            host = re.sub(r"^\w+://([^@/]*@)?", "", address).split("/")[0]
            if host != "$JUDGE_SERVER" and host not in own_servers:
                return f"{address} is no server that the page has started"
    return None


class Terminal(contextlib.ExitStack):
    """Leaving it stops the servers that were started in it."""

    def __init__(self, home, cache, clock_library):
        super().__init__()
        self.home = home
        self.clock_library = clock_library
        self.stand_ins = {}
        self.environment = {"HOME": str(home), "PATH": f"{JUDGE.parent}:/usr/bin:/bin:/usr/sbin", "LANG": "C.UTF-8",
                            "TZ": "UTC", "JUDGE_CACHE": str(cache), "JUDGE_TURNS": str(home)}
        (home / "build").symlink_to(JUDGE.parents[1])
        self.write(".curlrc", "fail\n")

    def path(self, name):
        return self.home / name.removeprefix("~/")

    def write(self, name, text):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_text(text, encoding="utf-8")

    def set_clock(self, moment):
        """From now on the judge's clock runs on from `moment`, which is like 2027-01-15 09:00+01:00."""
        shift = datetime.datetime.fromisoformat(moment).timestamp() - time.time()
        self.environment |= {"LD_PRELOAD": str(self.clock_library), "CLOCK_SHIFT": str(round(shift))}

    def type(self, line, statuses=(0,)):
        """Runs a line of a page, and returns its standard output. A server stays running, as in a second terminal."""
        for name, stand_in in self.stand_ins.items():
            line = line.replace(name, stand_in)
        objection = objection_to(line, self.stand_ins.values())
        assert not objection, f"`{line}` was not run: {objection}"
        match pipeline_of(line)[0]:
            case ["export", *settings]:
                self.environment |= dict(setting.split("=", 1) for setting in settings)
            case ["judge", "serve", *_] as words:
                self.start_daemon(words)
            case ["judge", "worker", *_] as words:
                self.start(words, ready=r"has \d+ slots? for")
            case ["nats-server", *_] as words:
                self.start_broker(words)
            case _:
                return self.run(line, statuses).stdout
        return ""

    def run(self, line, statuses=(0,)):
        done = subprocess.run(["bash", "--norc", "-e", "-o", "pipefail", "-c", line], cwd=self.home,
                              env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                              timeout=PATIENCE)
        assert done.returncode in statuses, f"`{line}` ended with {done.returncode}:\n{done.stdout}{done.stderr}"
        return done

    def start_daemon(self, words):
        log = self.start(words + ["--listen", "127.0.0.1:0"], ready=r"(?s)(?=.*http://\S+\s)(?=.*jk_\S+\s)")
        self.stand_ins[DAEMON] = re.search(r"http://(127\.0\.0\.1:\d+)", log)[1]
        self.stand_ins[KEY] = re.search(r"jk_[\w-]+", log)[0]

    def start_broker(self, words):
        log = self.start(words + ["--addr", "127.0.0.1", "--port", "-1", "--store_dir", "."], ready="Server is ready")
        self.stand_ins[BROKER] = "localhost:" + re.search(r"client connections on 127\.0\.0\.1:(\d+)", log)[1]

    def start(self, words, ready):
        """Returns what the server has printed, once that matches `ready`."""
        log = self.home / f".{time.monotonic_ns()}.log"
        with log.open("w") as output:
            server = self.enter_context(subprocess.Popen(
                words, cwd=self.home, env=self.environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output))
        self.callback(server.kill)
        deadline = time.monotonic() + PATIENCE
        while not re.search(ready, printed := log.read_text(errors="replace")):
            assert server.poll() is None and time.monotonic() < deadline, f"{words} did not start:\n{log.read_text()}"
            time.sleep(0.02)
        return printed
