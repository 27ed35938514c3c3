#include "datasets/competitions/matlab_sets.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "core/status_macros.h"
#include "core/text.h"
#include "datasets/competitions/labelled_set.h"
#include "datasets/competitions/mat_file.h"
#include "io/number_grid.h"
#include "platform/file.h"

namespace symbench::datasets {
namespace {

namespace fs = std::filesystem;
using Kind = MatValue::Kind;

constexpr char kAvaLabels[] = "GT_AVA/AVA_GT.mat";
constexpr char kPsuTestLabels[] = "reflectionTestGt2013.mat";

Point FromMatlab(double x, double y) { return {x - 1, y - 1}; }

DatasetInfo InfoFor(const fs::path& folder) {
  return {.name = platform::FolderName(folder), .metrics = {"cvpr2013", "iccv2017"}};
}

absl::StatusOr<std::vector<TrueAxis>> AxesInRows(const MatValue& matrix, const fs::path& source,
                                                 std::string_view what) {
  if (matrix.kind != Kind::kNumbers || (matrix.columns != 4 && !matrix.numbers.empty())) {
    return WrongShape(source, what, matrix.Describe(), "rows of x1 y1 x2 y2");
  }
  std::vector<TrueAxis> axes(matrix.numbers.size() / 4);
  for (int row = 0; row < std::ssize(axes); ++row) {
    const auto at = [&](int column) { return matrix.numbers[column * matrix.rows + row]; };
    axes[row].segment = {FromMatlab(at(0), at(1)), FromMatlab(at(2), at(3))};
  }
  return axes;
}

// `where` is a label whose image is still only the folder.
absl::StatusOr<Label> Named(Label where, const MatValue& name, std::vector<TrueAxis> axes) {
  if (name.kind != Kind::kText || name.rows != 1) {
    return WrongShape(where.source, "an image's name", name.Describe(), "a line of text");
  }
  where.image /= name.text;
  where.truth.axes = std::move(axes);
  return where;
}

absl::Status AddNamedAxes(const Label& where, const MatValue& name, const MatValue& matrix,
                          std::vector<Label>& labels) {
  ASSIGN_OR_RETURN(auto axes, AxesInRows(matrix, where.source, "the label of " + name.text));
  ASSIGN_OR_RETURN(labels.emplace_back(), Named(where, name, std::move(axes)));
  return absl::OkStatus();
}

absl::StatusOr<Label> ReadNyuLabel(const fs::path& source, const std::string& subset) {
  ASSIGN_OR_RETURN(const MatValue segments, ReadMatVariable(source, "segments"));
  if (segments.kind != Kind::kCells) {
    return WrongShape(source, "'segments'", segments.Describe(), "cells");
  }
  Label label{fs::path(source).replace_extension(), subset, source};
  for (const MatValue& ends : segments.children) {
    if (ends.kind != Kind::kNumbers || ends.rows != 2 || ends.columns != 2) {
      return WrongShape(source, "a segment", ends.Describe(), "[x1 y1; x2 y2]");
    }
    const std::vector<double>& n = ends.numbers;
    label.truth.axes.push_back({{FromMatlab(n[0], n[2]), FromMatlab(n[1], n[3])}});
  }
  return label;
}

// The label of a PSU folder with no image named yet. `count` is "single" or "multiple".
Label PsuTraining(const fs::path& folder, const std::string& count) {
  const fs::path root = folder / "reflection_training";
  const std::string labels = count + "GT_training";
  return {root / (count + "_training"), count + "_training", root / labels / (labels + ".mat")};
}

Label PsuTesting(const fs::path& folder, const std::string& count) {
  const fs::path root = folder / "reflection_testing";
  return {root / (count + "_testing"), count + "_testing",
          (fs::exists(root / kPsuTestLabels) ? root : folder) / kPsuTestLabels};
}

absl::Status ReadPsuTraining(const Label& where, std::vector<Label>& labels) {
  ASSIGN_OR_RETURN(const MatValue gt, ReadMatVariable(where.source, "gt"));
  const size_t fields = gt.fields.size();
  const size_t name = std::ranges::find(gt.fields, "name") - gt.fields.begin();
  const size_t axes = std::ranges::find(gt.fields, "ax") - gt.fields.begin();
  if (name == fields || axes == fields) {
    return WrongShape(where.source, "'gt'", gt.Describe(), "structs with the fields name and ax");
  }
  for (size_t first = 0; first < gt.children.size(); first += fields) {
    RETURN_IF_ERROR(
        AddNamedAxes(where, gt.children[first + name], gt.children[first + axes], labels));
  }
  return absl::OkStatus();
}

absl::Status ReadPsuTesting(const Label& where, const std::string& variable,
                            std::vector<Label>& labels) {
  ASSIGN_OR_RETURN(const MatValue gt, ReadMatVariable(where.source, variable));
  if (gt.fields.size() < 2 || gt.children.size() != gt.fields.size()) {
    return WrongShape(where.source, variable, gt.Describe(), "one struct of names and axes");
  }
  const MatValue& names = gt.children[0];
  ASSIGN_OR_RETURN(const auto axes, AxesInRows(gt.children[1], where.source, variable + "'s axes"));
  if (names.kind != Kind::kCells || names.children.size() != axes.size()) {
    return WrongShape(where.source, variable + "'s first field", names.Describe(),
                      absl::StrCat(axes.size(), " cells, one for each axis"));
  }
  for (size_t i = 0; i < axes.size(); ++i) {
    ASSIGN_OR_RETURN(labels.emplace_back(), Named(where, names.children[i], {axes[i]}));
  }
  return absl::OkStatus();
}

fs::path IccvImages(const fs::path& folder) {
  for (const char* below : {"reflection_training/ref_s", "ref_s"}) {
    if (fs::is_directory(folder / below)) return folder / below;
  }
  return folder;
}

// Among the images, or beside their folder.
std::optional<fs::path> IccvLabels(const fs::path& folder) {
  const fs::path images = IccvImages(folder);
  for (const char* name : {"label_refs.txt", "label_refs.mat"}) {
    if (fs::exists(images / name)) return images / name;
    if (images != folder && fs::exists(images.parent_path() / name)) {
      return images.parent_path() / name;
    }
  }
  return std::nullopt;
}

absl::StatusOr<std::vector<TrueAxis>> ReadIccvAxes(const fs::path& source) {
  if (source.extension() == ".mat") {
    ASSIGN_OR_RETURN(const MatValue matrix, ReadMatVariable(source, "lbl"));
    return AxesInRows(matrix, source, "'lbl'");
  }
  ASSIGN_OR_RETURN(std::string bytes, platform::ReadFile(source));
  std::string text = DecodeText(std::move(bytes));
  // Taken for a comment, a spreadsheet's #N/A would give its image the next one's label.
  if (text.find('#') != std::string::npos)
    return WrongShape(source, "a cell", "led by #", "a number");
  std::ranges::replace(text, ',', ' ');
  const absl::StatusOr<cv::Mat1f> rows = io::ParseNumberGrid(text);
  if (!rows.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(source.string(), ": ", rows.status().message()));
  }
  if (rows->cols != 4) {
    return WrongShape(source, "a line", absl::StrCat(rows->cols, " numbers"), "x1,y1,x2,y2");
  }
  std::vector<TrueAxis> axes(rows->rows);
  for (int i = 0; i < rows->rows; ++i) {
    const float* row = (*rows)[i];
    axes[i].segment = {{row[0], row[1]}, {row[2], row[3]}};
  }
  return axes;
}

}  // namespace

bool IsAva(const fs::path& folder) { return fs::exists(folder / kAvaLabels); }

absl::StatusOr<DatasetPtr> OpenAva(const fs::path& folder) {
  const Label where{.image = folder / "Imgs", .source = folder / kAvaLabels};
  ASSIGN_OR_RETURN(const MatValue table, ReadMatVariable(where.source, "new_cell_GT"));
  if (table.kind != Kind::kCells || table.columns != 2) {
    return WrongShape(where.source, "'new_cell_GT'", table.Describe(), "two columns of cells");
  }
  std::vector<Label> labels;
  for (int row = 0; row < table.rows; ++row) {
    RETURN_IF_ERROR(
        AddNamedAxes(where, table.children[row], table.children[table.rows + row], labels));
  }
  return JoinLabels(InfoFor(folder), labels, {where.image}, MissingImage::kPartialSet);
}

bool IsNyu(const fs::path& folder) {
  return fs::is_directory(folder / "S") || fs::is_directory(folder / "M");
}

absl::StatusOr<DatasetPtr> OpenNyu(const fs::path& folder) {
  std::vector<Label> labels;
  for (const auto& [part, subset] : {std::pair("S", "single"), std::pair("M", "multiple")}) {
    ASSIGN_OR_RETURN(const std::vector<fs::path> sources, FilesIn(folder / part, ".mat"));
    for (const fs::path& source : sources) {
      ASSIGN_OR_RETURN(labels.emplace_back(), ReadNyuLabel(source, subset));
    }
  }
  return JoinLabels(InfoFor(folder), labels, {folder / "S", folder / "M"}, MissingImage::kError);
}

bool IsPsu2013(const fs::path& folder) {
  return std::ranges::any_of(
      std::array{PsuTraining(folder, "single"), PsuTraining(folder, "multiple"),
                 PsuTesting(folder, "single")},
      [](const Label& where) { return fs::exists(where.source); });
}

absl::StatusOr<DatasetPtr> OpenPsu2013(const fs::path& folder) {
  std::vector<Label> labels;
  std::vector<fs::path> inputs;
  for (const auto& [count, variable] : {std::pair("single", "gtS"), std::pair("multiple", "gtM")}) {
    if (const Label where = PsuTraining(folder, count); fs::exists(where.source)) {
      RETURN_IF_ERROR(ReadPsuTraining(where, labels));
      inputs.push_back(where.image);
    }
    if (const Label where = PsuTesting(folder, count); fs::exists(where.source)) {
      RETURN_IF_ERROR(ReadPsuTesting(where, variable, labels));
      inputs.push_back(where.image);
    }
  }
  return JoinLabels(InfoFor(folder), labels, inputs, MissingImage::kPartialSet);
}

bool IsIccv2017(const fs::path& folder) { return IccvLabels(folder).has_value(); }

absl::StatusOr<DatasetPtr> OpenIccv2017(const fs::path& folder) {
  const fs::path images = IccvImages(folder);
  const fs::path source = IccvLabels(folder).value_or(images / "label_refs.txt");
  ASSIGN_OR_RETURN(const std::vector<TrueAxis> axes, ReadIccvAxes(source));
  std::vector<Label> labels;
  labels.reserve(axes.size());
  for (const TrueAxis& axis : axes) {
    labels.push_back({.image = images / absl::StrFormat("refs_%03d", labels.size() + 1),
                      .source = source,
                      .truth = {.axes = {axis}}});
  }
  return JoinLabels(InfoFor(folder), labels, {images}, MissingImage::kNumberedSet);
}

}  // namespace symbench::datasets
