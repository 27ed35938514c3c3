// Content hashes, as 64 hexadecimal digits.

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace symbench {

std::string Sha256(std::string_view bytes);

// A hash of several parts, which changes if a byte moves from one part to the next.
std::string Sha256Of(const std::vector<std::string_view>& parts);

}  // namespace symbench
