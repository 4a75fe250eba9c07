#include "judge/files/spool.hpp"

#include <sys/resource.h>

#include <csignal>

#include "judge/files/archive.hpp"
#include "judge/files/zip_writer.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

/// Several megabytes, of which no stretch is like another.
std::string numbered_lines() {
  std::string text;
  for (int i = 0; i < 400'000; ++i) text += std::to_string(i) + "\n";
  return text;
}

Spool spool_of(const std::string& text) {
  constexpr size_t kPiece = 70'001;
  Spool spool;
  for (size_t at = 0; at < text.size(); at += kPiece) EXPECT_EQ(spool.append(text.substr(at, kPiece)).start, at);
  return spool;
}

TEST(Spool, GivesBackAnyStretchWhetherItIsOnTheDiskOrInMemoryOrInBoth) {
  const std::string text = numbered_lines();
  const Spool spool = spool_of(text);
  EXPECT_FALSE(spool.is_in_memory());
  EXPECT_EQ(spool.size(), text.size());
  for (size_t start = 0; start < text.size(); start += 49'999)
    ASSERT_TRUE(spool.read({.start = start, .size = 300'000}) == text.substr(start, 300'000)) << start;
  EXPECT_EQ(spool.read({.start = text.size() + 1, .size = 5}), "");

  const TempDir folder;
  write_file(folder / "copy", spool);
  EXPECT_TRUE(read_file(folder / "copy", kGiB) == text);
}

/// While it lives, a write stops short where a file would grow past `room`, as on a disk that fills.
class RoomForFiles {
 public:
  explicit RoomForFiles(Bytes room) {
    sandbox::check(::getrlimit(RLIMIT_FSIZE, &before_), "getrlimit");
    const rlimit limit{.rlim_cur = room, .rlim_max = before_.rlim_max};
    sandbox::check(::setrlimit(RLIMIT_FSIZE, &limit), "setrlimit");
  }
  RoomForFiles(const RoomForFiles&) = delete;
  RoomForFiles& operator=(const RoomForFiles&) = delete;
  ~RoomForFiles() {
    ::setrlimit(RLIMIT_FSIZE, &before_);
    std::ignore = std::signal(SIGXFSZ, handler_before_);
  }

 private:
  rlimit before_{};
  sighandler_t handler_before_ = std::signal(SIGXFSZ, SIG_IGN);
};

TEST(Spool, KeepsInMemoryWhatTheDiskRefusesAndGoesOnWhenThereIsRoom) {
  const std::string text = numbered_lines();
  Spool spool = [&] {
    const RoomForFiles room{400'000};
    return spool_of(text);
  }();
  EXPECT_TRUE(spool.read({.size = spool.size()}) == text);
  spool.append(text);
  EXPECT_TRUE(spool.read({.size = spool.size()}) == text + text);
}

TEST(Spool, GivesTheDisksOwnErrorOnceMemoryHasTakenEnough) {
  const std::string piece(kMiB, 'x');
  Spool spool;
  std::error_code failure;
  try {
    const RoomForFiles room{0};
    while (spool.size() < 100 * kMiB) spool.append(piece);
  } catch (const std::system_error& error) {
    failure = error.code();
  }
  EXPECT_EQ(failure, std::errc::file_too_large);
  EXPECT_EQ(spool.size(), 64 * kMiB);
}

TEST(Spool, GoesIntoAZipWhole) {
  const std::string text = numbered_lines();
  ZipWriter writer;
  writer.add_file("pages/größe.txt", spool_of(text));
  writer.add_file("empty", Spool{});
  const Spool zip = std::move(writer).finish();
  const std::string bytes = zip.read({.size = zip.size()});

  Archive archive{bytes};
  EXPECT_EQ(archive.next().value().name, "pages/größe.txt");
  EXPECT_TRUE(archive.read(kGiB) == text);
  EXPECT_EQ(archive.next().value().name, "empty");
  EXPECT_FALSE(archive.next());
}

}  // namespace
}  // namespace judge::test
