// The revision of the checkout that the program was built from.

#pragma once

namespace symbench::api {

extern const char kRevision[];

}  // namespace symbench::api
