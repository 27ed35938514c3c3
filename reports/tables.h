// Tables and the numbers behind figures, as files to paste or load. All text is escaped.

#pragma once

#include <string>
#include <string_view>

#include "core/result.pb.h"

namespace symbench::reports {

std::string MarkdownText(std::string_view text);

std::string ToMarkdown(const pb::Table& table);

// A `table` environment, for documents that load booktabs and graphicx.
std::string ToLatex(const pb::Table& table);

// One line for each cell, at full precision.
std::string ToCsv(const pb::Table& table);

// One line for each point, at full precision.
std::string ToCsv(const pb::Figure& figure);

// Aligned columns, for a terminal.
std::string ToPlainText(const pb::Table& table);

}  // namespace symbench::reports
