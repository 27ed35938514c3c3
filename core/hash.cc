#include "core/hash.h"

#include <openssl/sha.h>

#include <array>
#include <cstdint>

#include "absl/strings/escaping.h"

namespace symbench {

std::string Sha256(std::string_view bytes) {
  std::array<char, SHA256_DIGEST_LENGTH> digest;
  SHA256(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(),
         reinterpret_cast<uint8_t*>(digest.data()));
  return absl::BytesToHexString({digest.data(), digest.size()});
}

std::string Sha256Of(const std::vector<std::string_view>& parts) {
  std::string digests;
  for (const std::string_view part : parts) digests += Sha256(part);
  return Sha256(digests);
}

}  // namespace symbench
