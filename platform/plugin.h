// The loader of the plugin: the one shared library that holds all code which needs LibTorch, or
// OpenCV's module for selective search.
//
// Loading those takes a quarter of a second and 150 MB, which only a command that runs a network
// should pay. A package that needs them declares an abstract interface, implements it in a target
// that is linked into //:plugin, and exports a function that returns the implementation. The plugin
// is built into the program as a file, so that the program stays one file.

#pragma once

#include "absl/status/statusor.h"

namespace symbench::platform {

// The address of an exported function. The first call loads the plugin, which is never unloaded.
// Fails in a program that does not depend on //:plugin. May be called from several threads at once.
absl::StatusOr<void*> FindInPlugin(const char* function);

// Calls the plugin's `extern "C" const Interface* <function>()`.
template <typename Interface>
absl::StatusOr<const Interface*> LoadFromPlugin(const char* function) {
  const absl::StatusOr<void*> address = FindInPlugin(function);
  if (!address.ok()) return address.status();
  return reinterpret_cast<const Interface* (*)()>(*address)();
}

}  // namespace symbench::platform
