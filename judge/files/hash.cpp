#include "judge/files/hash.hpp"

// The EVP interface loads OpenSSL's providers first, which takes longer than all the hashing of a typical command.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>
#include <sys/random.h>

#include <array>
#include <span>

namespace judge {
namespace {

std::string to_hex(std::span<const uint8_t> bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : bytes) text.append({kDigits[byte >> 4], kDigits[byte & 15]});
  return text;
}

class Sha256 {
 public:
  Sha256() { SHA256_Init(&state_); }

  Sha256& add(std::string_view bytes) {
    SHA256_Update(&state_, bytes.data(), bytes.size());
    return *this;
  }
  Hash finish() {
    std::array<uint8_t, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), &state_);
    return to_hex(digest);
  }

 private:
  SHA256_CTX state_{};
};

}  // namespace

Hash hash_of(std::string_view bytes) { return Sha256{}.add(bytes).finish(); }

Hash hash_of(const sandbox::Fd& file) {
  Sha256 hash;
  std::array<char, 64 * kKiB> buffer;
  off_t offset = 0;
  while (true) {
    const ssize_t size = sandbox::check(TEMP_FAILURE_RETRY(::pread(file.get(), buffer.data(), buffer.size(), offset)),
                                        "cannot read a file");
    if (size == 0) return hash.finish();
    hash.add({buffer.data(), static_cast<size_t>(size)});
    offset += size;
  }
}

Hash hash_of_stream(const std::function<std::string_view()>& next) {
  Sha256 hash;
  for (std::string_view piece = next(); !piece.empty(); piece = next()) hash.add(piece);
  return hash.finish();
}

Hash hash_of_parts(const Strings& parts) {
  Sha256 hash;
  for (const std::string& part : parts) hash.add(std::to_string(part.size())).add(":").add(part);
  return hash.finish();
}

std::string random_hex(size_t bytes) {
  std::vector<uint8_t> random(bytes);
  sandbox::check(::getentropy(random.data(), random.size()), "cannot get random bytes");
  return to_hex(random);
}

}  // namespace judge
