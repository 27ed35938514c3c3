// Early returns for functions that give an absl::Status or absl::StatusOr.

#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

#define RETURN_IF_ERROR(expression)                                                        \
  do {                                                                                     \
    if (absl::Status macro_status = (expression); !macro_status.ok()) return macro_status; \
  } while (false)

#define SYMBENCH_JOIN_TOKENS(a, b) a##b
#define SYMBENCH_JOIN(a, b) SYMBENCH_JOIN_TOKENS(a, b)

// ASSIGN_OR_RETURN(const int n, Parse(text)); declares or assigns, or returns the error.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SYMBENCH_ASSIGN_OR_RETURN(holder, target, ...) \
  auto holder = (__VA_ARGS__);                         \
  if (!holder.ok()) return std::move(holder).status(); \
  target = *std::move(holder)
// NOLINTEND(bugprone-macro-parentheses)
#define ASSIGN_OR_RETURN(target, ...) \
  SYMBENCH_ASSIGN_OR_RETURN(SYMBENCH_JOIN(macro_value_, __LINE__), target, __VA_ARGS__)
