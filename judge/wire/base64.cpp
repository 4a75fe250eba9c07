#include "judge/wire/base64.hpp"

#include <openssl/evp.h>

#include "judge/model/text.hpp"

namespace judge {
namespace {

constexpr size_t kBytesPerGroup = 3;
constexpr size_t kDigitsPerGroup = 4;

}  // namespace

std::string to_base64(std::string_view bytes) {
  const size_t groups = (bytes.size() + kBytesPerGroup - 1) / kBytesPerGroup;
  std::string text((groups * kDigitsPerGroup) + 1, '\0');  // OpenSSL adds a NUL.
  EVP_EncodeBlock(reinterpret_cast<uint8_t*>(text.data()), reinterpret_cast<const uint8_t*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string digits{text};
  std::erase_if(digits, is_space);
  digits.erase(digits.find_last_not_of('=') + 1);
  const bool ends_in_lone_digit = digits.size() % kDigitsPerGroup == 1;
  if (ends_in_lone_digit || has(digits, "=")) return {};
  const size_t size = digits.size() * kBytesPerGroup / kDigitsPerGroup;

  // OpenSSL decodes only whole groups, so the last is filled with zero bits, which are cut off again.
  const size_t groups = (digits.size() + kDigitsPerGroup - 1) / kDigitsPerGroup;
  digits.resize(groups * kDigitsPerGroup, 'A');
  std::string bytes(digits.size(), '\0');
  const int decoded = EVP_DecodeBlock(reinterpret_cast<uint8_t*>(bytes.data()),
                                      reinterpret_cast<const uint8_t*>(digits.data()), static_cast<int>(digits.size()));
  if (decoded != static_cast<int>(groups * kBytesPerGroup)) return {};
  bytes.resize(size);
  return bytes;
}

}  // namespace judge
