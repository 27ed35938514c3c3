// GoogleTest assertions on absl::Status and absl::StatusOr.

#pragma once

#include <string>

#include "core/status_macros.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace symbench {

inline absl::Status StatusOf(const absl::Status& status) { return status; }

template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& value) {
  return value.status();
}

// Matches a status that is an error and whose message holds every one of `parts`.
template <typename... Parts>
auto FailsWith(const Parts&... parts) {
  return testing::ResultOf(
      [](const auto& value) { return std::string(StatusOf(value).message()); },
      testing::AllOf(testing::Not(testing::IsEmpty()), testing::HasSubstr(parts)...));
}

}  // namespace symbench

#define ASSERT_OK(expression) ASSERT_EQ(symbench::StatusOf(expression), absl::OkStatus())
#define EXPECT_OK(expression) EXPECT_EQ(symbench::StatusOf(expression), absl::OkStatus())

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SYMBENCH_ASSERT_OK_AND_ASSIGN(holder, target, ...) \
  auto holder = (__VA_ARGS__);                             \
  ASSERT_TRUE(holder.ok()) << holder.status();             \
  target = *std::move(holder)
// NOLINTEND(bugprone-macro-parentheses)
#define ASSERT_OK_AND_ASSIGN(target, ...) \
  SYMBENCH_ASSERT_OK_AND_ASSIGN(SYMBENCH_JOIN(macro_value_, __LINE__), target, __VA_ARGS__)
