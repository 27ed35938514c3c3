#include "reports/finding_text.h"

#include "absl/strings/str_cat.h"
#include "io/estimate_text.h"

namespace symbench::reports {

std::string_view OutcomeName(pb::Finding::Outcome outcome) {
  switch (outcome) {
    case pb::Finding::HOLDS:
      return "holds";
    case pb::Finding::FAILS:
      return "fails";
    case pb::Finding::UNDECIDED:
      return "undecided";
    default:
      return "untestable";
  }
}

std::string EvidenceText(const pb::Finding& finding) {
  if (!finding.has_effect()) return finding.note();
  return absl::StrCat(finding.measure(), ": ", io::FormatEstimate(finding.effect()),
                      ", n = ", finding.effect().n(), ".", finding.note().empty() ? "" : " ",
                      finding.note());
}

}  // namespace symbench::reports
