#include "core/settings.h"

#include "absl/strings/str_cat.h"
#include "core/random.h"
#include "core/status_matchers.h"

namespace symbench {
namespace {

TEST(Settings, ALineMayEndInAnyWay) {
  for (const std::string end : {"\n", "\r\n", "\r"}) {
    EXPECT_EQ(ParseSettings(absl::StrCat("a = 1  # one", end, "b\u00A0= 2", end), "it").value(),
              (Settings{{"a", "1"}, {"b", "2"}}));
  }
}

TEST(Settings, OnACommandLineTheLastWordWinsAndAValueIsKeptWhole) {
  EXPECT_EQ(*ParseSettings({"a=1", "weights=runs/#2=b", "a=2"}),
            (Settings{{"a", "2"}, {"weights", "runs/#2=b"}}));
  EXPECT_THAT(ParseSettings({"fast"}), FailsWith("'fast'", "NAME=VALUE"));
}

TEST(Settings, InAFileAFaultNamesItsLine) {
  EXPECT_THAT(ParseSettings("a = 1\nb\n", "my.recipe"), FailsWith("my.recipe, line 2"));
  EXPECT_THAT(ParseSettings("a = 1\na = 2", "my.recipe"), FailsWith("'a' is set twice"));
}

TEST(Settings, FieldsReadBackTheirOwnText) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    int count = random.Integer(-1000, 1000);
    double share = random.Integer(0, 1'000'000) / 1e6;
    const std::pair written(count, share);
    const std::vector fields = {setting::Number("count", count, -1000, 1000),
                                setting::Number("share", share, 0.0, 1.0)};
    count = 0;
    share = 0;
    ASSERT_OK(ReadFields(fields, *ParseSettings(FieldsText(fields), "text")));
    EXPECT_EQ(std::pair(count, share), written);
  }
}

}  // namespace
}  // namespace symbench
