// A paper's findings in words, alike on a page and on a terminal.

#pragma once

#include <string>
#include <string_view>
#include "core/result.pb.h"

namespace symbench::reports {

// "holds", "fails", "undecided" or "untestable".
std::string_view OutcomeName(pb::Finding::Outcome outcome);

// Its measure, its effect with the interval, and its note.
std::string EvidenceText(const pb::Finding& finding);

}  // namespace symbench::reports
