// The model as JSON, for output, the API and the store. Keys are a public promise: add, but never rename or remove.
//
// The templates exist for the types that are listed at the end of json.cpp.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "judge/model/message.hpp"

namespace judge {

/// Always valid UTF-8, on one line.
template <class T>
std::string to_json(const T& value);

/// Ignores unknown keys and leaves defaults for missing ones. Throws an InputError that names a wrong key.
template <class T>
T from_json(std::string_view text);

/// A warning for each key that `from_json` ignores, with the nearest that it knows.
template <class T>
Messages unknown_keys(std::string_view text);

/// An object of plain values, each as text.
std::map<std::string, std::string> flat_json(std::string_view text);

}  // namespace judge
