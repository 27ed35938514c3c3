// A result as one web page that needs no other file.

#pragma once

#include <map>
#include <string>
#include <string_view>

#include "core/result.pb.h"

namespace symbench::reports {

// The name, without its extension, of the files that hold a table or a figure.
std::string FileStem(const pb::Experiment& experiment, std::string_view name);

// `svgs` holds the figures by FileStem. The page has no script, and all text is escaped.
std::string ToHtml(const pb::Result& result, const std::map<std::string, std::string>& svgs);

}  // namespace symbench::reports
