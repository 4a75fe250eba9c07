#pragma once

#include <array>
#include <cstdint>

#include "judge/model/names.hpp"

namespace judge {

enum class Verdict : uint8_t { AC, WA, PE, TLE, MLE, OLE, RE, CE, JE };

constexpr auto names_of(Verdict) { return std::array{"AC", "WA", "PE", "TLE", "MLE", "OLE", "RE", "CE", "JE"}; }

constexpr std::string_view meaning_of(Verdict verdict) {
  constexpr std::array kMeanings{"Accepted",
                                 "Wrong answer",
                                 "Presentation error",
                                 "Time limit exceeded",
                                 "Memory limit exceeded",
                                 "Output limit exceeded",
                                 "Runtime error",
                                 "Compilation error",
                                 "Judge error"};
  return kMeanings.at(static_cast<size_t>(verdict));
}

}  // namespace judge
