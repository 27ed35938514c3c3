#include "io/source_table.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "io/csv.h"

namespace symbench::io {

SourceTable ReadSourceTable(const std::filesystem::path& folder) {
  const absl::StatusOr<CsvTable> table =
      CsvTable::Read(folder / kSourceTable, absl::StrSplit(kSourcesHeader, ','));
  SourceTable sources;
  for (int row = 0; table.ok() && row < table->rows(); ++row) {
    const auto cell = [&](const char* column) { return table->Text(row, column); };
    sources[cell("image")] = {cell("source"),  cell("sha256"),  cell("detector"),
                              cell("version"), cell("weights"), cell("trained_on") == "yes"};
  }
  return sources;
}

std::string SourceTableText(const SourceTable& sources) {
  std::string text = absl::StrCat(kSourcesHeader, "\n");
  for (const auto& [name, image] : sources) {
    text += CsvLine({CsvText(name), CsvText(image.source), CsvText(image.sha256),
                     CsvText(image.detector), CsvText(image.version), CsvText(image.weights),
                     image.trained_on ? "yes" : "no"});
  }
  return text;
}

}  // namespace symbench::io
