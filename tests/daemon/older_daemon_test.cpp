// Today's commands with an older daemon, which lacks the routes for results and settings.

#include "judge/http/transport/server.hpp"
#include "tests/end_to_end/served.hpp"
#include "tests/support/made_up_class.hpp"

namespace judge::test {

/// Passes on all other requests to a real daemon.
class WithoutNewerRoutes final : public http::Handler {
 public:
  explicit WithoutNewerRoutes(const Served& served) : served_{served} {}

  http::Admission clear(const http::Request&) override { return {.sender = {.user = "staff"}}; }
  http::Response handle(http::Request request) override {
    if (contains(Strings{"api/v1/results", "api/v1/course"}, join(request.path, "/")))
      return http::error_response(404, "not_found", "there is no such route");
    const Reply reply = served_.send(request);
    return http::json_response(reply.body, reply.status);
  }

 private:
  const Served& served_;
};

TEST(OlderDaemon, GradesAndReportsAsANewOneDoes) {
  const Site site{adding_problem("add/", 1),
                  {{"class/ada.py", "print(sum(map(int, input().split())))  # By Ada.\n"},
                   {"class/bob.py", "print(0)\n"},
                   {"hw.yaml", "name: hw\nproblems: [add]\n"}}};
  const Served served{site};
  WithoutNewerRoutes handler{served};
  const http::Server server{http::parse_address("127.0.0.1:0"), handler};
  const Launch newer = served.as(served.staff);
  const Launch older{.environment = {{"JUDGE_SERVER", server.url()}, {"JUDGE_KEY", served.staff}}};
  ASSERT_EQ(site.run({"assignment", "add", "hw.yaml"}, newer).status, 0);

  const Json graded = site.json({"grade", "class", "--assignment", "hw", "--out", "out"}, older);
  EXPECT_THAT(rows_of(graded.at("submissions"), {"user", "verdict"}), testing::ElementsAre("ada AC", "bob WA"));
  EXPECT_TRUE(has(read_file(site / "out/report.html", kGiB), "By Ada."));

  for (const Strings& command : {Strings{"report", "hw"}, {"report", "class"}, {"report", "class", "--of-batch"}}) {
    EXPECT_EQ(site.run(command, older).out, site.run(command, newer).out);
    EXPECT_TRUE(site.json(command, older) == site.json(command, newer)) << join(command, " ");
  }
  EXPECT_THAT(site.refusal({"report", "hw", "hw"}, older), testing::HasSubstr("named twice"));
  EXPECT_THAT(site.refusal({"report", "hw", "nothing"}, older), testing::HasSubstr("nothing"));
}

}  // namespace judge::test
