#include "judge/service/problems/differences.hpp"

#include "judge/wire/json.hpp"

namespace judge {
namespace {

void add_changes_to_tests(const Revision& before, const Revision& after, Strings& changes) {
  std::map<std::string, const Test*> gone;
  for (const Test& test : before.tests) gone[test.name] = &test;
  Strings added;
  Strings changed;
  Strings shown;
  Strings hidden;
  for (const Test& test : after.tests) {
    const auto earlier = gone.extract(test.name);
    if (!earlier) {
      added.push_back(test.name);
      continue;
    }
    const Test& was = *earlier.mapped();
    if (was.input != test.input || was.answer != test.answer) changed.push_back(test.name);
    if (was.sample != test.sample) (test.sample ? shown : hidden).push_back(test.name);
  }
  Strings removed;
  removed.reserve(gone.size());
  for (const auto& [name, test] : gone) removed.push_back(name);

  if (!added.empty()) changes.push_back("added " + some_named(added, "test"));
  if (!removed.empty()) changes.push_back("removed " + some_named(removed, "test"));
  if (!changed.empty()) changes.push_back("changed " + some_named(changed, "test"));
  if (!shown.empty()) changes.push_back("showed students " + some_named(shown, "test"));
  if (!hidden.empty()) changes.push_back("hid " + some_named(hidden, "test"));
}

std::string program_as_text(const Revision& revision, ProgramKind kind) {
  return revision.programs.contains(kind) ? to_json(revision.programs.at(kind)) : "";
}

/// Without what has a sentence of its own. The points move with the tests.
std::string other_rules_of(Rules rules, bool with_scoring) {
  rules.limits.time = {};
  rules.limits.memory = 0;
  if (!with_scoring) rules.scoring = {};
  return to_json(rules);
}

}  // namespace

std::string some_named(const Strings& names, const std::string& noun) {
  constexpr std::ptrdiff_t kMostNamed = 3;
  if (names.size() == 1) return "the " + noun + " " + names.front();
  const Strings first{names.begin(), names.begin() + std::min(std::ssize(names), kMostNamed)};
  return counted(names.size(), noun) + " (" + join(first, ", ") + (first.size() < names.size() ? ", ...)" : ")");
}

std::string changes_between(const Revision& before, const Revision& after) {
  Strings changes;
  const Limits& was = before.rules.limits;
  const Limits& is = after.rules.limits;
  if (translated(before.title) != translated(after.title))
    changes.push_back("changed the title from " + translated(before.title) + " to " + translated(after.title));
  else if (before.title != after.title)
    changes.emplace_back("changed a translation of the title");
  if (before.statement != after.statement) changes.emplace_back("changed the statement");
  if (was.time != is.time)
    changes.push_back("changed the time limit from " + format_duration(was.time) + " to " + format_duration(is.time));
  if (was.memory != is.memory)
    changes.push_back("changed the memory limit from " + format_size(was.memory) + " to " + format_size(is.memory));
  const size_t without_tests = changes.size();
  add_changes_to_tests(before, after, changes);
  const bool has_same_tests = changes.size() == without_tests;
  for (const std::string& name : all_names<ProgramKind>())
    if (const ProgramKind kind = *parse_name<ProgramKind>(name);
        program_as_text(before, kind) != program_as_text(after, kind))
      changes.push_back("changed the " + name);
  if (other_rules_of(before.rules, has_same_tests) != other_rules_of(after.rules, has_same_tests))
    changes.emplace_back("changed its rules");
  if (changes.empty() && before.hash != after.hash) changes.emplace_back("changed its files");
  return join(changes, "; ");
}

}  // namespace judge
