// The page of the manual that sets every published figure beside ours.

#pragma once

#include <string>

#include "core/result.pb.h"

namespace symbench::reports {

// Markdown: a count of the verdicts, then each table that holds a published figure. Experiments
// that did not run are listed as such.
std::string PublishedPage(const pb::Result& result);

bool IsPublishedPage(std::string_view content);

}  // namespace symbench::reports
