#include "benchmark/own/audit_words.h"

#include "absl/strings/str_join.h"
#include "gmock/gmock.h"

namespace symbench::benchmark {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string WordsForVerticalBias(const Estimate& bias) {
  human_studies::AxisAgreement agreement{.recall = {0.5, 0.4, 0.6},
                                         .best_is_seen = {0.5, 0.4, 0.6}};
  agreement.properties.resize(human_studies::AxisProperties().size());
  agreement.properties[0] = {.people = {0.6}, .detector = {0.6 + bias.value}, .bias = bias};
  return absl::StrJoin(AxisWords(agreement, {}), " ");
}

TEST(AuditWordsTest, ABiasIsStatedOnlyIfItsIntervalExcludesZero) {
  EXPECT_THAT(WordsForVerticalBias({-0.2, -0.3, -0.1}),
              HasSubstr("fewer vertical axes (40\u00A0% against their 60\u00A0%)"));
  EXPECT_THAT(WordsForVerticalBias({0.2, 0.1, 0.3}), HasSubstr("more vertical axes"));
  EXPECT_THAT(WordsForVerticalBias({0.2, -0.1, 0.5}), HasSubstr("no clear difference"));
}

TEST(AuditWordsTest, WhatIsUndefinedIsNeverPrintedAsANumber) {
  EXPECT_THAT(WordsForVerticalBias({}), Not(HasSubstr("nan")));
  EXPECT_THAT(RatingWords("set", {}, {}), HasSubstr("never vary"));
  EXPECT_THAT(RatingWords("set", {.correlation = {0.8, 0.7, 0.9}}, {.limit = {0.99}}),
              HasSubstr("closely (rank correlation 0.80, of a possible 0.99)"));
}

}  // namespace
}  // namespace symbench::benchmark
