#pragma once

#include <deque>
#include <map>
#include <set>

#include "judge/classroom/downloads/programs.hpp"

namespace judge {

/// Applies the teacher's mappings, and remembers which of their patterns matched anything.
class Mapper {
 public:
  explicit Mapper(const std::vector<Mapping>& mappings);

  /// The last one that matches the path, the path within the student's work, or the name.
  const Mapping* mapping_for(const Item& item, const Placement& placement);
  /// Throws an InputError if a pattern has matched nothing.
  void require_all_used() const;

 private:
  const std::vector<Mapping>& mappings_;
  std::vector<const Mapping*> with_patterns_;
  std::multimap<std::string, const Mapping*> by_whole_path_;  ///< A class may need one for each of its files.
  std::set<const Mapping*> used_;
};

/// Empty if the file is one that a student handed in, and that can be read.
std::string reason_to_skip(const Item& item, const Placement& placement, const Mapping* mapping);

/// Gathers the files of one student or team, and opens their archives. Whatever they are, it takes bounded time and
/// memory, and throws nothing for them.
class HandInReader {
 public:
  HandInReader(const IntakeOptions& options, Mapper& mapper)
      : options_{options}, mapper_{mapper}, left_{options.limits} {}

  void add(const Item& item, const Placement& placement, const ReadBytes& read);
  /// The bytes of the files that it holds.
  [[nodiscard]] Bytes size() const { return size_; }

  /// The files that it holds, in natural order. They point into the reader.
  std::vector<ReceivedFile> received();
  [[nodiscard]] const std::vector<Skipped>& skipped() const { return skipped_; }
  /// Those of the skipped that may be work.
  [[nodiscard]] const std::vector<Skipped>& lost() const { return lost_; }
  /// For the files that went to a whole folder, which has its own reasons to leave one out.
  void forget_skipping(const std::set<std::string>& paths);

  struct Result {
    Work work;
    bool typed = false;  ///< The program is what they typed into the site.
  };
  Result finish() &&;

 private:
  struct HeldFile {
    Item item;
    Placement placement;
    std::optional<std::string> bytes;
    std::optional<std::string> mapped_to;  ///< A problem.
    bool only_for_folders = false;
  };

  void add_file(const Item& item, const Placement& placement, const ReadBytes& read, size_t nesting);
  void hold(HeldFile file, const Mapping* mapping);
  void add_archive(const Item& item, const Placement& placement, const ReadBytes& read, size_t nesting);
  std::optional<std::string> read_within_limits(const Item& item, const Placement& placement, const ReadBytes& read);
  [[nodiscard]] bool is_code(const Item& item) const;
  [[nodiscard]] bool is_wanted(const Placement& placement) const;
  [[nodiscard]] bool is_answer(const Placement& placement) const;
  [[nodiscard]] bool must_stay_in_folder(const Placement& placement) const;
  [[nodiscard]] bool is_data_archive(const Items& inside) const;
  Bytes& budget_for(const Item& item, const Placement& placement);
  void lose(const Item& item, const std::string& reason);
  void add_hidden_file(const Item& item, const Placement& placement, const ReadBytes& read);
  void add_closed_archive(const Item& item, const Placement& placement, const std::string& bytes);
  void skip(const Item& item, const std::string& reason);
  bool add_typed_program();
  [[nodiscard]] bool latest_attempt_has_no_code() const;
  [[nodiscard]] bool may_have_lost_work(const Work& work) const;
  void note_unclear_files(Work& work) const;

  const IntakeOptions& options_;
  Mapper& mapper_;
  ClassLimits left_;  ///< What this hand-in has not used yet.
  std::deque<HeldFile> files_;
  std::vector<Skipped> skipped_;
  std::set<std::string> attempts_, attempts_with_code_;
  Bytes size_ = 0;
  bool has_skipped_by_mapping_ = false;
  std::vector<Skipped> lost_;
  bool too_many_files_ = false;
};

}  // namespace judge
