// The public interface of symbench: open a data set, detect, score and compare. Depend on //api.
// docs/library.md is its manual, and examples/library.cc a whole program.
//
// Whatever a caller can cause comes back as a status. No call changes a setting of the process, and
// any may be made from several threads at once.

#pragma once

#include "api/compare.h"           // IWYU pragma: export
#include "api/detect.h"            // IWYU pragma: export
#include "api/options.h"           // IWYU pragma: export
#include "api/revision.h"          // IWYU pragma: export
#include "api/score.h"             // IWYU pragma: export
#include "runner/process_setup.h"  // IWYU pragma: export
