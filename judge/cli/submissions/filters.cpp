#include "judge/cli/submissions/filters.hpp"

#include "judge/model/filter_text.hpp"
#include "judge/problem/problem.hpp"

namespace judge::cli {

Options filter_options() {
  return {{"id", "ID", "only this submission"},
          {"user", "NAME", "only this user's, by id, name or address"},
          {"problem", "PROBLEM", "only those for this problem"},
          {"verdict", "V", "only those with this verdict: " + join(all_names<Verdict>(), " ")},
          {"batch", "BATCH", "only those of this batch"},
          {"assignment", "NAME", "only those for this assignment"},
          {"section", "NAME", "only those of the students in this section"},
          {"since", "TIME", "handed in from then on: 2027-01-15, '2027-01-15 09:00 +01:00', or 2d for two days ago"},
          {"until", "TIME", "handed in before then; a date alone includes that day"},
          {"best", "", "only each user's best for each problem"},
          {"latest", "", "only each user's latest for each problem"},
          {"unmarked", "", "only those with a part that staff have not marked yet"},
          {"limit", "N", "only the newest N"}};
}

Filter filter_from(Context& context) {
  const Arguments& arguments = context.arguments;
  FilterText text;
  for (const Option& option : filter_options())
    if (arguments.has(option.name)) text[option.name] = arguments.value(option.name).value_or("true");
  if (text.contains("problem") && is_problem(text["problem"])) text["problem"] = id_of_problem(text["problem"]);
  return parse_filter(text, now(), context.zone());
}

}  // namespace judge::cli
