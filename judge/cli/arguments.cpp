#include "judge/cli/arguments.hpp"

#include <fmt/core.h>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "judge/model/errors.hpp"
#include "judge/model/units.hpp"

namespace judge::cli {
namespace {

namespace po = boost::program_options;

std::vector<po::option> parse_words(const Strings& words, const Options& options) {
  po::options_description known;
  Strings names;
  for (const Option& option : options) {
    names.push_back("--" + option.name);
    const std::string spelling = option.name == "help" ? "help,h" : option.name;
    if (option.value.empty())
      known.add_options()(spelling.c_str(), "");
    else if (option.takes == Option::Takes::Several)
      known.add_options()(spelling.c_str(), po::value<Strings>()->multitoken());
    else
      known.add_options()(spelling.c_str(), po::value<std::string>());
  }
  try {
    // Abbreviations would break whenever an option is added.
    const int style = po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    return po::command_line_parser{words}.options(known).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string name = split(error.get_option_name(), '=').front();
    throw InputError{"unknown option " + name + "; " + suggest(name, names)};
  } catch (const po::error& error) {
    throw InputError{error.what()};
  }
}

/// A script's unset variable leaves an option with an empty value, or with the next option for one.
void check_values(const po::option& given, const Option& option, const Options& options) {
  for (const std::string& value : given.value) {
    const auto is_named = [&](const Option& other) { return value == "--" + other.name; };
    if (value.empty() || (contains(given.original_tokens, value) && std::ranges::any_of(options, is_named)))
      throw InputError{"--" + option.name + " needs a value: --" + option.name + " " + option.value};
  }
}

}  // namespace

Arguments::Arguments(const Strings& words, const Options& options) {
  for (const po::option& given : parse_words(words, options)) {
    const auto option = std::ranges::find(options, given.string_key, &Option::name);
    if (option == options.end()) {
      append(operands, given.value);
      continue;
    }
    if (has(option->name) && option->takes == Option::Takes::One && !option->value.empty())
      throw InputError{"--" + option->name + " is given twice"};
    check_values(given, *option, options);
    append(values_[option->name], given.value);
  }
}

Strings Arguments::values(const std::string& option) const { return has(option) ? values_.at(option) : Strings{}; }

std::optional<std::string> Arguments::value(const std::string& option) const {
  const Strings all = values(option);
  return all.empty() ? std::nullopt : std::optional{all.front()};
}

std::optional<int64_t> Arguments::number(const std::string& option, int64_t least, int64_t most) const {
  const auto text = value(option);
  if (!text) return {};
  const auto parsed = parse_integer(*text);
  if (!parsed || *parsed < least || *parsed > most)
    throw InputError{fmt::format("--{} takes a whole number from {} to {}, not `{}`", option, least, most, *text)};
  return parsed;
}

int64_t Arguments::id_at(size_t index, const std::string& whose, const std::string& where) const {
  if (const auto id = parse_integer(operands.at(index))) return *id;
  throw InputError{"`" + operands.at(index) + "` is not " + whose + " number; `" + where + "` lists them"};
}

}  // namespace judge::cli
