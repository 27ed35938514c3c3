// The settings of the whole process that make symbench's programs quick and quiet.
//
// No library code changes these, since the process may be someone else's. Scores do not depend on
// them.

#pragma once

namespace symbench::runner {

// For `main` to call first, before it starts any thread. It
//
//   - leaves OpenCV one thread, so that `jobs` is the number of threads in use;
//   - silences OpenCV's log, whose lines name no file;
//   - lets an image of any format be refused from its header if it is too large;
//   - keeps freed memory for the next image;
//   - ignores SIGPIPE, so that a run whose output is cut off still writes its files.
void SetUpProcess();

}  // namespace symbench::runner
