#include "judge/model/rules.hpp"

namespace judge {

std::string translated(const Translations& texts, const std::string& language) {
  for (const std::string& code : {language, std::string{"en"}})
    if (const auto found = texts.find(code); found != texts.end()) return found->second;
  return texts.empty() ? "" : texts.begin()->second;
}

}  // namespace judge
