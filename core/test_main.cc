// The `main` of every test program. Usage: PROGRAM [SOURCE] [--gtest_...]
//
// All the tests of a package are one program, since compiling and linking each file apart takes
// several times as long. Each file is still a Bazel test, which runs only the tests defined in it.

#include <iostream>
#include <string>
#include <string_view>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "opencv2/core/utility.hpp"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  cv::setNumThreads(1);  // Bazel runs a test on each core.
  if (argc == 1 || GTEST_FLAG_GET(filter) != "*") return RUN_ALL_TESTS();

  std::string filter;
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  for (int i = 0; i < tests.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *tests.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      const testing::TestInfo& test = *suite.GetTestInfo(j);
      if (std::string_view(test.file()).ends_with(argv[1])) {
        filter += std::string(suite.name()) + "." + test.name() + ":";
      }
    }
  }
  if (filter.empty()) {
    std::cerr << argv[1] << " defines no test\n";
    return 1;
  }
  GTEST_FLAG_SET(filter, filter);
  return RUN_ALL_TESTS();
}
