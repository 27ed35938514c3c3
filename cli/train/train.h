// symbench train

#pragma once

#include "cli/command.h"

namespace symbench {

Declare DeclareTrain;

}  // namespace symbench
