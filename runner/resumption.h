// When a program's earlier answers may be used again.
//
// A program may read any file, so nothing tells that its answers still hold. They are therefore
// kept for one run only: until the command has reported on them. The shards of a run share them,
// and a command that was interrupted goes on from them, if the program still gives the same answer
// to one of the earlier questions. If its user has declared what it reads, its run never ends.

#pragma once

#include <string_view>
#include "runner/cache.h"
#include "runner/method.h"

namespace symbench::runner {

// Whether the program is asked that question again.
enum class Recheck {
  kAlways,
  kIfItRuns,  // On a cluster's login node, where a failure says nothing.
  kNever,     // In one shard or the merge, which must stay in step with the other shards.
};

// The method, with its answers cached until Method::end_run is called. `scope` tells apart runs of
// one program, as on two data sets. Any method that is no program is returned as it is.
Method Resumable(Method method, std::string_view scope, const Cache& cache,
                 Recheck recheck = Recheck::kAlways);

}  // namespace symbench::runner
