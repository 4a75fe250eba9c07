// A fork server's copies are confined and measured like any solution, and leave nothing for each other.
#include <csignal>

#include "sandbox/grants.hpp"
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

class Forks : public BehindBarriers {
 protected:
  /// `at_start` runs in the server.
  Request python(const std::string& program, const std::string& at_start = "") {
    const std::string name = std::to_string(++programs_) + ".py";
    write_all(folder().create(name), program);
    Request made = solution({});
    made.argv = {fs::canonical("/usr/bin/python3"), "-B", "-S", "-c", at_start + "\nexec(open('" + name + "').read())"};
    made.environment = {"PYTHONHASHSEED=0"};
    made.grants = expand_grants({"/usr/lib/python3*", made.argv.front()});
    made.grants.insert(made.grants.end(), system_libraries().begin(), system_libraries().end());
    made.may_fork = true;
    return made;
  }

  std::string printed_by_copy(const Request& request, const std::string& input = "") {
    const Outcome outcome = run(request, Input{input});
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_TRUE(outcome.forked);
    return outcome.output;
  }

 private:
  int programs_ = 0;
};
INSTANTIATE_TEST_SUITE_P(, Forks, testing::ValuesIn(every_setting()), testing::PrintToStringParamName());

TEST_P(Forks, ShareOneStartAndHaveStreamsAndFilesOfTheirOwn) {
  const Request request = python("print(input(), kept.read(2), start)",
                                 "import os\nkept = open(os.__file__, 'rb', 0)\nkept.seek(1)\nstart = os.getpid()");
  const std::string first = printed_by_copy(request, "a\nunread\n");
  EXPECT_THAT(first, testing::StartsWith("a b'"));
  EXPECT_EQ(printed_by_copy(request, "b\n"), "b" + first.substr(1));
}

TEST_P(Forks, AreRefusedWhatAPlainSolutionIs) {
  const TempDir outside{{{"canary", "secret"}}};
  give_to_guests(outside.path());
  Request request = python("canary = '" + (outside / "canary").string() + R"py('
import ctypes, socket
def refused(act):
    try:
        return act() == -1
    except OSError:
        return True
libc = ctypes.CDLL(None)
stack = ctypes.create_string_buffer(65536)
sibling = lambda: libc.clone(libc._exit, ctypes.byref(stack, 65000), 0x8000 | 17, None)
acts = [lambda: open(canary), lambda: open('new', 'w'), os.fork, sibling, os.setsid, socket.socket,
        lambda: os.execv(sys.executable, ['python']), lambda: os.kill(os.getppid(), 0), lambda: os.fstat(63),
        lambda: libc.prctl(1, 0), lambda: libc.prctl(4, 0)]
if server != os.getpid():
    acts += [lambda: os.kill(server, 0), lambda: open(f'/proc/{server}/mem'), lambda: open(f'/proc/{server}/fd/1', 'w')]
print([at for at, act in enumerate(acts) if not refused(act)], 'LD_PRELOAD' in os.environ)
print(os.getpgrp() == os.getpid(), open('/proc/self/stat').read() != '')
)py",
                           "import os, sys\nserver = os.getpid()");
  EXPECT_EQ(printed_by_copy(request), "[] False\nTrue True\n");
  request.may_fork = false;
  EXPECT_EQ(run(request).output, "[] False\nTrue True\n");
}

TEST_P(Forks, AreHeldToTheLimitsAndChargedForTheStart) {
  const std::string slow_and_large = "import time\nheld = b'x' * (20 << 20)\nwhile time.process_time() < 0.1: pass";
  Request request = python("exec(input())", slow_and_large);
  request.limits.cpu = 500ms;
  for (int turn = 0; turn < 2; ++turn) {
    const Outcome outcome = run(request, Input{"pass"});
    EXPECT_TRUE(outcome.forked);
    EXPECT_GE(outcome.cpu, 100ms);
    EXPECT_GE(outcome.peak_memory, 26 * kMiB) << "with the interpreter's mapped files";
  }
  EXPECT_THAT(run(request, Input{"while True: pass"}), IsKilledFor(Kill::Cpu));
  EXPECT_THAT(run(request, Input{"more = b'x' * (60 << 20); time.sleep(60)"}), IsKilledFor(Kill::Memory));
  EXPECT_EQ(run(request, Input{"import os; os.abort()"}).signal, SIGABRT);
  EXPECT_EQ(printed_by_copy(request, "print(1)"), "1\n");
}

TEST_P(Forks, KeepTheServersThreads) {
  const Request request = python("asked.put(int(input()))\nprint(answered.get())", R"(import queue, threading
asked, answered = queue.Queue(), queue.Queue()
threading.Thread(target=lambda: answered.put(2 * asked.get())).start())");
  EXPECT_EQ(printed_by_copy(request, "4"), "8\n");
  EXPECT_EQ(printed_by_copy(request, "5"), "10\n");
}

TEST_P(Forks, AreNotMadeOfAServerThatHasStateWhichTheyWouldShareOrLose) {
  for (const std::string at_start :
       {"import os; os.urandom(1)", "import os; os.pipe()", "import os; os.write(1, b'early')",
        "import os; os.write(2, b'early')", "open('/dev/urandom').close()"}) {
    const Outcome outcome = run(python("print('late')", at_start));
    EXPECT_FALSE(outcome.forked) << at_start;
    EXPECT_THAT(outcome, Succeeds());
    EXPECT_THAT(outcome.output, testing::EndsWith("late\n"));
  }
}

TEST_P(Forks, AServerThatDiesIsReplaced) {
  const Request request = python("print(server)", "import os\nserver = os.getpid()");
  const std::string first = printed_by_copy(request);
  for (const pid_t process : descendants())
    if (proc_file(process, "cmdline").starts_with(request.argv.front())) ::kill(process, SIGKILL);
  EXPECT_THAT(run(request), Succeeds());
  EXPECT_NE(printed_by_copy(request), first);
}

TEST_P(Forks, CanBeCancelledWhileTheServerStarts) {
  Background starting{sandbox(), python("", "import time; time.sleep(60)")};
  EXPECT_FALSE(starting.ends_within(100ms));
  starting.cancel();
  EXPECT_THROW(starting.get(), Cancelled);
  EXPECT_EQ(printed_by_copy(python("print(1)")), "1\n");
}

}  // namespace
}  // namespace sandbox::test
