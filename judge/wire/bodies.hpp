// Shapes that exist only in the HTTP API.
#pragma once

#include "judge/model/batch.hpp"
#include "judge/model/text.hpp"

namespace judge {

/// Has `files`, or else `filename` and `source`.
struct SubmissionBody : Entry {
  std::optional<std::string> filename, source;
};

struct ErrorBody {
  Message error;
  std::string code;
};

struct Health {
  std::string status;
  size_t queued = 0, running = 0;
  size_t trials = 0;  ///< Of those that run.
  std::optional<std::string> error;
  Strings warnings;
};

struct LanguageList {
  struct Item {
    std::string id, name, family;
    Strings extensions, headers;
    bool variant = false, secondary = false, accessory = false, on_request = false, available = false;
  };
  std::vector<Item> languages;
  std::vector<Item> secondary_languages;  ///< Apart, or release 1.0 would take every `run.sh` for code.
};

struct SolveBody {
  std::string input, encoding;
};

struct Solved {
  std::string answer;
};

struct FileList {
  Files files;
};

struct DoubtList {
  std::vector<Doubt> doubts;
};

struct BatchList {
  std::vector<BatchProgress> batches;
};

}  // namespace judge
