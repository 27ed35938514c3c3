// Leaks in the environment's libraries, which the leak sanitizer is told to pass over.

namespace symbench::fuzz {

// ONNX Runtime never frees the 32 bytes with which it describes the processor.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() { return "leak:cpuinfo_x86_linux_init"; }

}  // namespace symbench::fuzz
