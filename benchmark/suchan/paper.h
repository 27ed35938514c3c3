// What the experiments from Suchan et al.'s paper share.

#pragma once

namespace symbench::benchmark {

inline constexpr char kSuchanCitation[] =
    "J. Suchan, M. Bhatt, S. Varadarajan, S. A. Amirshahi and S. Yu. Semantic analysis of "
    "(reflectional) visual symmetry: A human-centred computational model for declarative "
    "explainability. Advances in Cognitive Systems, 2018.";

}  // namespace symbench::benchmark
