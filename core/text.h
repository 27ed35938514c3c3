// Turning the bytes of files and file names into UTF-8.

#pragma once

#include <string>
#include <string_view>

namespace symbench {

// The content of a text file without its byte order mark. A mark names the encoding (UTF-8, 16
// or 32); bytes without one come back unchanged.
std::string DecodeText(std::string bytes);

// The text with U+FFFD in place of whatever is not UTF-8.
std::string ValidUtf8(std::string_view text);

// Unicode's composed form, in which "é" as macOS and as Windows store it compare equal.
std::string Composed(std::string_view text);

// The composed form with letter case removed, in any script.
std::string Folded(std::string_view text);

// The text with every line ended by LF, whether it had that, CR LF or CR.
std::string WithPlainLineEnds(std::string_view text);

}  // namespace symbench
