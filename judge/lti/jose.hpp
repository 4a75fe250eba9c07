// Signed tokens and RSA keys, by cjose. Keys are JWKs, as text.
#pragma once

#include <optional>
#include <string>

namespace judge::lti {

/// With its private part, and an id.
std::string new_key();
/// As /lti/jwks shows it.
std::string public_key_set(const std::string& key);

/// A JWT, signed with RS256.
std::string signed_token(const std::string& payload, const std::string& key);

/// The id of the key that the token names; empty if it names none. Throws an InputError unless it is signed with RSA.
std::string key_id_of(const std::string& token);
/// The payload, if the signature is that key's. A key that is not RSA, or has fewer than 2048 bits, fits nothing.
std::optional<std::string> verified_payload(const std::string& token, const std::string& key);

}  // namespace judge::lti
