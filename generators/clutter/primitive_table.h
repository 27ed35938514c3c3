// Primitives as a CSV table. The orientation is in degrees, clockwise on screen from horizontal.

#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/primitive.h"

namespace symbench::generators {

inline constexpr std::string_view kPrimitiveTableHeader =
    "image,x,y,scale,orientation,assessment\n";

std::string PrimitiveRows(std::string_view image, std::span<const Primitive> primitives);

// The primitives of each image. Without the column `image` they all belong to "", and without
// `assessment` each has 1. A value out of range is an error with its file and line.
absl::StatusOr<std::map<std::string, std::vector<Primitive>>> ReadPrimitiveTable(
    const std::filesystem::path& path);

}  // namespace symbench::generators
