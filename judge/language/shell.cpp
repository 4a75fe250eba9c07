#include "judge/language/shell.hpp"

#include <boost/regex.hpp>

#include "judge/model/errors.hpp"

namespace judge {

// Boost's split_unix drops an empty argument, and takes a backslash for an escape within single quotes too.
Strings split_as_shell(const std::string& line) {
  static const boost::regex kPiece{
      R"re((?<space>(?:\s|\\\n)+)|'(?<single>[^']*)'|"(?<double>(?:[^"\\]|\\.)*+)"|\\(?<escaped>.)|(?<plain>[^\s'"\\]+))re"};
  static const boost::regex kEscapeInQuotes{R"(\\([\\"$`]))"};
  Strings words;
  bool is_in_word = false;
  auto next = line.begin();
  boost::smatch piece;
  while (next != line.end()) {
    if (!boost::regex_search(next, line.end(), piece, kPiece, boost::match_continuous))
      throw InputError{"a quote is not closed, or the line ends in a backslash"};
    next = piece[0].second;
    if (!piece["space"].matched && !is_in_word) words.emplace_back();
    is_in_word = !piece["space"].matched;
    if (!is_in_word) continue;
    words.back() += piece["single"].str() + piece["escaped"].str() + piece["plain"].str();
    words.back() += boost::regex_replace(piece["double"].str(), kEscapeInQuotes, "$1");
  }
  return words;
}

std::string quoted_for_shell(const Strings& words) {
  static const boost::regex kNeedsNoQuotes{R"([\w@%+:,./-][\w@%+=:,./-]*)"};
  Strings quoted;
  for (const std::string& word : words)
    quoted.push_back(boost::regex_match(word, kNeedsNoQuotes) ? word : "'" + replace_all(word, "'", R"('\'')") + "'");
  return join(quoted, " ");
}

bool is_simple_command(const std::string& line) {
  static const boost::regex kWords{R"([\w./+-]+(?: +[\w@%+=:,./-]+)* *)"};
  return boost::regex_match(line, kWords);
}

}  // namespace judge
