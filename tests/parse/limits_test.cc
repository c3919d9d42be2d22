#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/parse/outcome.h"
#include "tests/repeat.h"

namespace gnomon::parse {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// A program that grows by repeating the texts on both sides of its middle.
struct Chain {
  std::string_view name;
  int acceptable;
  std::string_view head;
  std::string_view before;
  std::string_view middle;
  std::string_view after;

  std::string Grown(int count) const {
    return absl::StrCat(head, Repeat(before, count), middle, Repeat(after, count));
  }
};

constexpr Chain kChains[] = {
    {"Parentheses", 200, "", "(", "a", ")"},
    {"Lists", 200, "", "[", "a", "]"},
    {"FormatStrings", 200, "", "f'{", "a", "}'"},
    {"Sum", 3900, "", "a+", "a", ""},
    {"Power", 3900, "", "a**", "a", ""},
    {"Minus", 3900, "", "-", "a", ""},
    {"Not", 3900, "", "not ", "a", ""},
    {"And", 3900, "", "a and ", "a", ""},
    {"Comparisons", 3900, "", "a<", "a", ""},
    {"Conditionals", 3900, "", "a if a else ", "a", ""},
    {"Attributes", 3900, "a", ".b", "", ""},
    {"Calls", 3900, "a", "()", "", ""},
    {"Lambdas", 3900, "", "lambda:", "a", ""},
    {"Defaults", 1000, "", "lambda a=", "a", ":a"},
    {"Clauses", 1000, "[a for a in a", " if a", "]", ""},
    {"Decorators", 3900, "", "@a\n", "def f(): a", ""},
    {"Elifs", 1900, "if a: b\n", "elif a: b\n", "", ""},
    {"WithItems", 1000, "with a", ",a", ": b", ""},
    {"Cases", 1000, "match a:\n", " case 1: b\n", "", ""},
    {"Alternatives", 1000, "match a:\n case 1", "|1", ": b", ""},
    {"SequencePattern", 500, "match a:\n case ", "[],", ": b", ""},
};

class LimitsTest : public testing::TestWithParam<Chain> {};

TEST_P(LimitsTest, LongIsLowered) {
  EXPECT_THAT(Outcome(GetParam().Grown(GetParam().acceptable)), StartsWith("\n<module>:"));
}

TEST_P(LimitsTest, AbsurdIsRefused) {
  EXPECT_THAT(Outcome(GetParam().Grown(50'000)), HasSubstr("nested too deeply"));
}

INSTANTIATE_TEST_SUITE_P(Chains, LimitsTest, testing::ValuesIn(kChains),
                         [](const auto& chain) { return std::string(chain.param.name); });

TEST(Limits, Indentation) {
  std::string text;
  for (int level = 0; level < 200; ++level) absl::StrAppend(&text, Repeat(" ", level), "if a:\n");
  EXPECT_EQ(Outcome(text), "101:101: too many levels of indentation");
}

TEST(Limits, WidthIsFree) {
  EXPECT_THAT(Outcome(absl::StrCat("[", Repeat("1,", 20'000), "]")), StartsWith("\n<module>:"));
  EXPECT_THAT(Outcome(Repeat("a\n", 20'000)), StartsWith("\n<module>:"));
}

}  // namespace
}  // namespace gnomon::parse
