// Which branches have been taken, in code built with -fsanitize-coverage=trace-pc.

#pragma once

namespace symbench::fuzz {

// How many different pairs of consecutive blocks have run. Always 0 without that flag.
int EdgesSeen();

}  // namespace symbench::fuzz
