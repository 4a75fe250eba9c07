// Which addresses are a platform's, and which may be used at all.
#pragma once

#include <map>

#include "judge/model/lti.hpp"

namespace judge::lti {

using Parameters = std::map<std::string, std::string>;

/// `https://host`, with a port unless that is the usual one. Empty if the URL is not http or https, or names a user.
std::string origin_of(const std::string& url);
bool is_on_loopback(const std::string& url);

/// Returns its origin. Throws an InputError that calls it `what` unless it is https, or else on the loopback.
std::string checked_origin(const std::string& what, const std::string& url);

/// With its addresses as origins. Throws an InputError if something is missing or not safe.
Platform checked_platform(Platform platform);

/// Those of its addresses and its endpoints. Nothing else is called, and nothing else may put the site in a frame.
Strings origins_of(const Platform& platform);
/// Throws an InputError unless the URL is at one of those.
void require_address_of(const Platform& platform, const std::string& url);

std::string encoded_form(const Parameters& parameters);
/// These keep the query that the URL has.
std::string with_parameters(const std::string& url, const Parameters& parameters);
std::string with_segment(const std::string& url, const std::string& segment);

}  // namespace judge::lti
