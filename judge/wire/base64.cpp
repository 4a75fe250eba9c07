#include "judge/wire/base64.hpp"

#include <openssl/evp.h>

#include "judge/model/text.hpp"

namespace judge {

std::string to_base64(std::string_view bytes) {
  std::string text(((bytes.size() + 2) / 3 * 4) + 1, '\0');
  EVP_EncodeBlock(reinterpret_cast<uint8_t*>(text.data()), reinterpret_cast<const uint8_t*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string digits{text};
  std::erase_if(digits, is_space);
  digits.erase(digits.find_last_not_of('=') + 1);
  const size_t size = digits.size() * 3 / 4;
  if (digits.size() % 4 == 1 || has(digits, "=")) return {};
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  std::string bytes(digits.size(), '\0');
  if (EVP_DecodeBlock(reinterpret_cast<uint8_t*>(bytes.data()), reinterpret_cast<const uint8_t*>(digits.data()),
                      static_cast<int>(digits.size())) != static_cast<int>(digits.size() / 4 * 3))
    return {};
  bytes.resize(size);
  return bytes;
}

}  // namespace judge
