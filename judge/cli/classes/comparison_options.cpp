#include "judge/cli/classes/comparison_options.hpp"

#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

/// A folder stands for the code in it.
Files starter_code(Context& context) {
  Files files;
  const auto add = [&](const Path& file) {
    files.push_back({.name = file, .bytes = read_file(file, kMaxSubmissionSize)});
  };
  for (const Path path : context.arguments.values("starter")) {
    if (!fs::is_directory(path)) {
      add(path);
      continue;
    }
    for (const Path& file : files_below(path))
      if (context.languages().with_all().is_code(file)) add(file);
  }
  return files;
}

}  // namespace

Options comparison_options() {
  return {
      {"starter", "FILE", "code that you gave out, which is no sign of copying; repeatable", Option::Takes::Repeated},
      {"against", "EARLIER", "also look for similar code in this batch, data folder or backup; repeatable",
       Option::Takes::Repeated},
      {"renamed", "OLD=NEW", "the problem NEW had the id OLD in that earlier work; repeatable",
       Option::Takes::Repeated}};
}

EarlierWork earlier_work_from(Context& context) {
  const Arguments& arguments = context.arguments;
  EarlierWork::Request request{.starter = starter_code(context), .sources = arguments.values("against")};
  for (const std::string& text : arguments.values("renamed")) {
    const Strings ids = split(text, '=');
    if (ids.size() != 2 || contains(ids, ""))
      throw InputError{"--renamed takes a problem's earlier id and its present one, like hw1-sum=sum"};
    request.renamed[ids.front()] = ids.back();
  }
  if (!request.renamed.empty() && request.sources.empty()) throw InputError{"--renamed is about --against; add that"};
  return {context.backend(), std::move(request), context.warner()};
}

}  // namespace judge::cli
