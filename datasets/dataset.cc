#include "datasets/dataset.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "absl/strings/str_format.h"
#include "core/random.h"

namespace symbench::datasets {
namespace {

class Selection : public Dataset {
 public:
  Selection(DatasetInfo info, DatasetPtr whole, std::vector<int> indices)
      : Dataset(std::move(info)), whole_(std::move(whole)), indices_(std::move(indices)) {}

  absl::StatusOr<Sample> Load(int index) const override { return whole_->Load(indices_[index]); }

 private:
  DatasetPtr whole_;
  std::vector<int> indices_;
};

}  // namespace

std::vector<std::string> ItemNames(const DatasetInfo& info) {
  std::vector<std::string> names;
  names.reserve(info.items.size());
  for (const Item& item : info.items) names.push_back(item.name);
  return names;
}

std::vector<Item> NumberedItems(const std::string& prefix, int count) {
  std::vector<Item> items(count);
  for (int i = 0; i < count; ++i) {
    items[i] = {.name = absl::StrFormat("%s_%04d", prefix, i), .fold = i % kFolds};
  }
  return items;
}

DatasetPtr Select(const DatasetPtr& dataset, std::vector<int> indices) {
  const std::vector<Item>& items = dataset->info().items;
  DatasetInfo info = dataset->info();
  info.items.clear();
  std::vector<bool> chosen(items.size());
  for (const int index : indices) {
    info.items.push_back(items[index]);
    chosen[index] = true;
  }
  for (size_t i = 0; i < items.size(); ++i) {
    if (!chosen[i]) info.absent.push_back(items[i].name);
  }
  return std::make_shared<Selection>(std::move(info), dataset, std::move(indices));
}

DatasetPtr FixedSample(const DatasetPtr& dataset, int count) {
  if (count >= dataset->size()) return dataset;
  const std::vector<Item>& items = dataset->info().items;
  std::vector<int> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](int i) { return Random(0, items[i].name).Bits(); });

  // Deal in rounds, each of which takes one item from every pair of fold and subset.
  std::map<std::pair<int, std::string>, int> assigned;
  std::vector<int> round(items.size());
  for (const int i : order) round[i] = assigned[{items[i].fold, items[i].subset}]++;
  std::ranges::sort(order, {},
                    [&](int i) { return std::tie(round[i], items[i].fold, items[i].subset); });
  order.resize(count);
  std::ranges::sort(order);
  return Select(dataset, std::move(order));
}

}  // namespace symbench::datasets
