// symbench train mirror_match, and mirror_match_fast

#pragma once

#include "absl/status/status.h"
#include "cli/command.h"
#include "cli/train/train_flags.h"

namespace symbench {

absl::Status TrainMirrorMatch(const TrainFlags& flags, const Shared& shared);

}  // namespace symbench
