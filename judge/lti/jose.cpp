#include "judge/lti/jose.hpp"

#include <cjose/cjose.h>

#include <memory>

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/wire/binding.hpp"

namespace judge::lti {
namespace {

constexpr size_t kKeyBits = 2048;

using Key = std::unique_ptr<cjose_jwk_t, decltype(&cjose_jwk_release)>;
using Header = std::unique_ptr<cjose_header_t, decltype(&cjose_header_release)>;
using Token = std::unique_ptr<cjose_jws_t, decltype(&cjose_jws_release)>;

void check_jose(bool has_worked, const std::string& what) {
  if (!has_worked) throw std::runtime_error{"cjose cannot " + what};
}

/// Null if it is no key.
Key imported_key(const std::string& text) {
  return {cjose_jwk_import(text.data(), text.size(), nullptr), cjose_jwk_release};
}

Key own_key(const std::string& text) {
  Key key = imported_key(text);
  check_jose(key != nullptr, "read the course's key");
  return key;
}

enum class Part : uint8_t { Public, Whole };

std::string text_of_key(const Key& key, Part part) {
  const std::unique_ptr<char, cjose_dealloc_fn_t> text{cjose_jwk_to_json(key.get(), part == Part::Whole, nullptr),
                                                       cjose_get_dealloc()};
  check_jose(text != nullptr, "write a key");
  return text.get();
}

std::string header_field(const Token& token, const char* name) {
  const char* value = cjose_header_get(cjose_jws_get_protected(token.get()), name, nullptr);
  return value ? value : "";
}

Token imported_token(const std::string& text) {
  Token token{cjose_jws_import(text.data(), text.size(), nullptr), cjose_jws_release};
  if (!token || !contains(Strings{"RS256", "RS384", "RS512"}, header_field(token, CJOSE_HDR_ALG)))
    throw InputError{"the course site's token is not a JWT with an RSA signature; tell its administrator",
                     Refusal::Unauthorized};
  return token;
}

}  // namespace

std::string new_key() {
  const Key key{cjose_jwk_create_RSA_random(kKeyBits, nullptr, 0, nullptr), cjose_jwk_release};
  const std::string id = random_hex(10);
  check_jose(key && cjose_jwk_set_kid(key.get(), id.data(), id.size(), nullptr), "make a key");
  return text_of_key(key, Part::Whole);
}

std::string public_key_set(const std::string& key) {
  boost::json::object shown = wire::parse(text_of_key(own_key(key), Part::Public)).as_object();
  shown["alg"] = "RS256";
  shown["use"] = "sig";
  return wire::serialise(boost::json::object{{"keys", boost::json::array{shown}}});
}

std::string signed_token(const std::string& payload, const std::string& key) {
  const Key signer = own_key(key);
  const Header header{cjose_header_new(nullptr), cjose_header_release};
  const auto set = [&](const char* name, const char* value) {
    check_jose(cjose_header_set(header.get(), name, value, nullptr), "write a header");
  };
  set("typ", "JWT");
  set(CJOSE_HDR_ALG, CJOSE_HDR_ALG_RS256);
  set(CJOSE_HDR_KID, cjose_jwk_get_kid(signer.get(), nullptr));

  const std::vector<uint8_t> bytes{payload.begin(), payload.end()};
  const Token token{cjose_jws_sign(signer.get(), header.get(), bytes.data(), bytes.size(), nullptr), cjose_jws_release};
  const char* text = nullptr;  // The token owns it.
  check_jose(token && cjose_jws_export(token.get(), &text, nullptr), "sign a token");
  return text;
}

std::string key_id_of(const std::string& token) { return header_field(imported_token(token), CJOSE_HDR_KID); }

std::optional<std::string> verified_payload(const std::string& token, const std::string& key) {
  const Key signer = imported_key(key);
  if (!signer || cjose_jwk_get_kty(signer.get(), nullptr) != CJOSE_JWK_KTY_RSA) return {};
  if (cjose_jwk_get_keysize(signer.get(), nullptr) < kKeyBits) return {};
  const Token imported = imported_token(token);
  if (!cjose_jws_verify(imported.get(), signer.get(), nullptr)) return {};
  uint8_t* bytes = nullptr;  // The token owns them.
  size_t size = 0;
  if (!cjose_jws_get_plaintext(imported.get(), &bytes, &size, nullptr)) return {};
  return std::string{bytes, bytes + size};
}

}  // namespace judge::lti
