#include "fuzz/fuzzer.h"

#include <array>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <utility>
#include <vector>

#include "core/random.h"
#include "core/status_matchers.h"
#include "fuzz/coverage.h"
#include "platform/file.h"

namespace symbench::fuzz {
namespace {

namespace fs = std::filesystem;
using std::string_view_literals::operator""sv;

constexpr size_t kMaxBytes = 1 << 16;

// What tends to break a reader of numbers, of lengths or of text.
constexpr auto kTokens = std::to_array({"0"sv,
                                        "-1"sv,
                                        "0.5"sv,
                                        "1e308"sv,
                                        "1e-320"sv,
                                        "nan"sv,
                                        "inf"sv,
                                        "999999"sv,
                                        "2147483647"sv,
                                        "4294967296"sv,
                                        "9223372036854775807"sv,
                                        "null"sv,
                                        "[]"sv,
                                        "{}"sv,
                                        "\"\""sv,
                                        "\""sv,
                                        "'"sv,
                                        ","sv,
                                        ";"sv,
                                        "\n"sv,
                                        "\r"sv,
                                        "#"sv,
                                        "\0"sv,
                                        "\0\0\0\0"sv,
                                        "\xFF\xFF\xFF\xFF"sv,
                                        "\xFF\xFF\xFF\x7F"sv,
                                        "\xFF\xFE"sv,
                                        "\xEF\xBB\xBF"sv});

std::string Variable(const char* name, const std::string& otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : otherwise;
}

// Writing over a file waits for the disk.
void Replace(const fs::path& path, const std::string& bytes) {
  fs::remove(path);
  EXPECT_OK(platform::WriteFile(path, bytes));
}

void Mutate(std::string& bytes, Random& random) {
  const auto place = [&] {
    return static_cast<size_t>(random.Integer(0, static_cast<int>(bytes.size())));
  };
  const size_t at = place();
  const size_t length = random.Integer(1, 1 << random.Integer(0, 6));
  const std::string_view token = kTokens[random.Integer(0, kTokens.size() - 1)];
  const size_t number = std::min(bytes.find_first_of("0123456789", at), bytes.size());
  switch (random.Integer(0, 7)) {
    case 0:
      bytes.replace(at, 1, 1, static_cast<char>(random.Bits()));
      break;
    case 1:
      bytes.replace(at, 1, 1, static_cast<char>(bytes[at] ^ (1 << random.Integer(0, 7))));
      break;
    case 2:
      bytes.erase(at, random.Chance(0.1) ? bytes.npos : length);
      break;
    case 3:
      bytes.insert(at, bytes.substr(place(), length));
      break;
    case 4:
      bytes.insert(at, token);
      break;
    case 5:
      bytes.replace(at, token.size(), token);
      break;
    case 6:
      bytes.replace(number, 1, 1, static_cast<char>('0' + random.Integer(0, 9)));
      break;
    default:
      bytes.replace(number, bytes.find_first_not_of("0123456789.", number) - number, token);
  }
  bytes.resize(std::min(bytes.size(), kMaxBytes));
}

}  // namespace

void Fuzz(const Files& valid, const std::function<absl::Status(const fs::path&)>& read) {
  const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
  const fs::path folder =
      fs::path(Variable("TEST_UNDECLARED_OUTPUTS_DIR", testing::TempDir())) / test;
  std::vector<std::pair<std::string, std::string>> corpus;
  std::vector<std::pair<std::string, std::string>> rejects;
  for (const auto& [name, bytes] : valid) {
    ASSERT_OK(platform::WriteFile(folder / name, bytes));
    if (!name.ends_with(".jpg")) corpus.emplace_back(name, bytes);
  }
  ASSERT_OK(read(folder));
  const int runs = std::stoi(Variable("FUZZ_RUNS", "300"));
  Random random(std::stoull(Variable("FUZZ_SEED", "0")), test);
  int refused = 0;
  for (int run = 0; run < runs; ++run) {
    // Most inputs are refused early, and those that are not lead furthest.
    const auto& pool = rejects.empty() || random.Chance(0.8) ? corpus : rejects;
    auto [name, bytes] = pool[random.Integer(0, static_cast<int>(pool.size()) - 1)];
    for (int changes = random.Chance(0.7) ? 1 : 3; changes > 0; --changes) Mutate(bytes, random);
    Replace(folder / name, bytes);
    const int edges = EdgesSeen();
    const absl::Status status = read(folder);
    if (EdgesSeen() > edges) (status.ok() ? corpus : rejects).emplace_back(name, bytes);
    refused += !status.ok();
    ASSERT_TRUE(status.ok() || !status.message().empty());
    if (testing::Test::HasFailure()) return;
    if (valid.size() > 1) Replace(folder / name, valid.at(name));
  }
  std::cout << runs << " runs, " << refused << " refused, " << corpus.size() + rejects.size()
            << " inputs kept\n";
  EXPECT_GT(refused, 0) << "The damage does not reach the parser.";
  fs::remove_all(folder);
}

void FuzzBytes(const std::string& valid,
               const std::function<absl::Status(std::string_view)>& parse) {
  Fuzz({{"input", valid}}, [&](const fs::path& folder) {
    const std::string text = *platform::ReadFile(folder / "input");
    const std::vector<char> bytes(text.begin(), text.end());
    return parse({bytes.data(), bytes.size()});
  });
}

}  // namespace symbench::fuzz
