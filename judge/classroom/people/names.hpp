// When two spellings are one name, or one id.
#pragma once

#include "judge/model/text.hpp"

namespace judge {

/// Letters and digits alone, in no case: `FalseCoin`, `false_coin` and `FALSE COIN` are one name.
std::string folded(std::string_view name);

/// The forms in which course sites write one name: `Jane Doe`, `Doe, Jane` and `doejane` all have one in common.
Strings name_keys(const std::string& name);
bool is_same_name(const std::string& a, const std::string& b);

/// A name's words, folded and without accents. They are good for suggestions, and never make a match.
Strings plain_words(const std::string& name);
/// Whether a word of one is a word of the other, or the start or end of a name that is written without spaces.
bool share_a_word(const std::string& a, const std::string& b);

/// Moodle's word for a participant, in any language that we know it in. Under anonymous marking it is everyone's name.
bool is_participant_word(const std::string& name);

/// What is left of an id when a spreadsheet has had it: `001234`, `1234.0` and `1,234` are all `1234`.
std::string loose_id(const std::string& id);

/// A course site's number for a student is kept as an alias like `moodle:17` or `canvas:17`. This is the `17`.
std::string number_in_alias(const std::string& alias);

}  // namespace judge
