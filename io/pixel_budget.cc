#include "io/pixel_budget.h"

#include <mutex>

#include "opencv2/core.hpp"

namespace symbench {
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

PixelBudget::PixelBudget(int64_t limit_px) : limit_px_(limit_px) {
  // Never destroyed: matrices with static lifetime may outlive any owner.
  static std::once_flag installed;
  std::call_once(installed, [] { cv::Mat::setDefaultAllocator(new Allocator); });
  active_budget = this;
}

PixelBudget::~PixelBudget() { active_budget = nullptr; }

}  // namespace symbench
