#include "core/truth.h"

namespace symbench {

std::string TruthBytes(const Truth& truth) {
  std::vector<double> numbers;
  const auto add = [&](auto... values) { (numbers.push_back(values), ...); };
  add(truth.size.width, truth.size.height, truth.axes.size(), truth.centres.size());
  for (const auto& [segment, votes, width_px] : truth.axes) {
    add(segment.a.x, segment.a.y, segment.b.x, segment.b.y, votes);
  }
  for (const Centre& centre : truth.centres) {
    add(centre.position.x, centre.position.y, centre.radius_px, centre.order);
  }
  for (const Box& box : truth.ellipses) {
    add(box.centre.x, box.centre.y, box.width_px, box.height_px, box.rotation_deg);
  }
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)};
}

}  // namespace symbench
