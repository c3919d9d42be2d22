#include <string>

#include "absl/strings/str_cat.h"
#include "gnomon/pipeline/pipeline.h"
#include "gnomon/testing/matchers.h"
#include "gtest/gtest.h"

namespace gnomon::testing {
namespace {

Input OfOptional(const std::string& body) {
  return Function(
      absl::StrCat("import numpy as np\ndef f(x):\n    a = x if x[0] > 0 else None", body), "f",
      {"f64[N]"});
}

TEST(Choices, ATestNarrowsAVariable) {
  EXPECT_THAT(OfOptional("\n    return x if a is None else a"), InfersType("f64[N]"));
  EXPECT_THAT(OfOptional("\n    assert a is not None\n    return a"), InfersType("f64[N]"));
}

TEST(Choices, AnOptionalArrayIsJoinedWhenItIsThere) {
  const Input joined = OfOptional("\n    return np.concatenate([a, x])");
  EXPECT_THAT(joined, InfersType("f64[2*N]"));
  EXPECT_THAT(joined, Runs({Tensor::Of<double>({1}, {1})}));
  EXPECT_THAT(joined, ::testing::Not(Runs({Tensor::Of<double>({1}, {-1})})));
}

TEST(Choices, ThatGrowWithEachLevelOfARecursionAreRefused) {
  EXPECT_THAT(Function(R"(
def wrap(g):
    return lambda x: g(x) + 1
def nest(g, n):
    return g if n == 0 else wrap(nest(g, n - 1))
def f(x, n):
    return nest(abs, n)(x)
)",
                       "f", {"float", "int"}),
              FailsWith(Code::kUnsupported));
}

TEST(Choices, OfArraysThatGrowWithEachCallAreRefusedSoon) {
  const Input input = Function(R"(
def f(z, k):
    def recur():
        nonlocal z
        if k > 0:
            z = z % 29
        if k > 1:
            z[0] = k
        recur()
    recur()
)",
                               "f", {"i64[N]", "int"});
  const Compilation analysis = Pipeline::Analysis().WithLimits({.steps = 50'000}).Inspect(input);
  ASSERT_EQ(analysis.diagnostics.size(), 1);
  EXPECT_THAT(analysis.diagnostics[0].message, ::testing::HasSubstr("keep changing their form"));
}

}  // namespace
}  // namespace gnomon::testing
