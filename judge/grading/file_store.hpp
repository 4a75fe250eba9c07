#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

/// Puts a problem's files into the cache, as judging wants them. One that has not changed is not read again, unless
/// there is something to say about it. For one thread.
class FileStore {
 public:
  FileStore(Judgehost& judgehost, const Problem& problem)
      : judgehost_{judgehost}, problem_{problem}, guesses_{problem.guesses} {}

  /// An input or an answer.
  Hash test(const Path& path);
  /// Those of a program, or those that are supplied.
  std::vector<StoredFile> files(const std::vector<SourceFile>& files);
  /// Byte for byte, and under the very same names.
  std::vector<StoredFile> raw_files(const std::vector<SourceFile>& files);

  /// Those that a test gives or wants. Each that is text is cleaned as an input is.
  std::vector<StoredFile> test_files(const std::vector<SourceFile>& files);

  /// The problem's own warnings, and those about the files that were stored.
  [[nodiscard]] Messages warnings() const;

 private:
  enum class Treatment : uint8_t {
    Raw,
    Text,         ///< Becomes clean UTF-8.
    Code,         ///< The same if the encoding is stated; else that is left to whatever compiles it.
    PackageTest,  ///< Stays as it is, though its format asks for clean UTF-8.
  };
  struct Stored {
    Hash content;
    bool has_warning = false;
  };

  Hash store(const Path& path, Bytes limit, Treatment treatment);
  Stored read(const Path& path, Bytes limit, Treatment treatment);

  Judgehost& judgehost_;
  const Problem& problem_;
  Guesses guesses_;
  std::vector<Path> unclean_;
};

}  // namespace judge
