// A reader of Python's pickles that runs nothing: a call is kept as its function's name and its
// arguments. It knows the instructions of protocol 2, which torch.save writes.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace symbench::nn {

struct PickledValue {
  enum class Kind { kOther, kInteger, kText, kSequence, kCall, kPersistent };

  Kind kind = Kind::kOther;
  int64_t integer = 0;
  std::string text{};  // Of a string, or the name of a class or function without its module.
  // Of a tuple or list; the arguments of a call; the identifier of a persistent object.
  std::vector<PickledValue*> items{};
  // The keys and values, in turn, of a dictionary or of a call that makes one.
  std::vector<PickledValue*> entries{};
};

struct Pickle {
  std::vector<std::unique_ptr<PickledValue>> values{};
  const PickledValue* root = nullptr;
};

absl::StatusOr<Pickle> Unpickle(std::string_view bytes);

}  // namespace symbench::nn
