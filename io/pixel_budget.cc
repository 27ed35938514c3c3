#include "io/pixel_budget.h"

#include "opencv2/core.hpp"

namespace symbench::io {
namespace {

thread_local const PixelBudget* active_budget = nullptr;

}  // namespace

class PixelBudget::Allocator : public cv::MatAllocator {
 public:
  cv::UMatData* allocate(int dims, const int* sizes, int type, void* data, size_t* step,
                         cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
    if (active_budget && dims == 2 && int64_t{sizes[0]} * sizes[1] > active_budget->limit_px_) {
      active_budget->refused_ = cv::Size(sizes[1], sizes[0]);
      throw cv::Exception();
    }
    return cv::Mat::getStdAllocator()->allocate(dims, sizes, type, data, step, flags, usage);
  }

  bool allocate(cv::UMatData* data, cv::AccessFlag flags, cv::UMatUsageFlags usage) const override {
    return cv::Mat::getStdAllocator()->allocate(data, flags, usage);
  }

  void deallocate(cv::UMatData* data) const override {
    cv::Mat::getStdAllocator()->deallocate(data);
  }
};

void PixelBudget::Install() {
  // Never destroyed: matrices with static lifetime may outlive any owner.
  static auto* const allocator = new Allocator;
  cv::Mat::setDefaultAllocator(allocator);
}

PixelBudget::PixelBudget(int64_t limit_px) : limit_px_(limit_px) { active_budget = this; }

PixelBudget::~PixelBudget() { active_budget = nullptr; }

}  // namespace symbench::io
