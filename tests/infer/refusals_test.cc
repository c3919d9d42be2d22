// What NumPy accepts and Gnomon cannot do is `unsupported`: neither an error nor another answer.

#include <string>

#include "absl/strings/str_cat.h"
#include "gnomon/pipeline/pipeline.h"
#include "gnomon/testing/matchers.h"
#include "gtest/gtest.h"

namespace gnomon::testing {
namespace {

Input OfMatrix(const std::string& body) {
  return Function(absl::StrCat("import numpy as np\ndef f(m):\n    ", body), "f", {"f64[N, M]"});
}

const auto kRefusals =
    ::testing::AllOf(::testing::Not(::testing::IsEmpty()),
                     ::testing::Each(::testing::Field(&Diagnostic::code, Code::kUnsupported)));

TEST(Refusals, AFloatAsAnIndexIntoFlat) {
  EXPECT_THAT(OfMatrix("return m.flat[1.0]"), FailsWith(Code::kUnsupported));
  EXPECT_THAT(OfMatrix("m.flat[[1.0]] = 0"), FailsWith(Code::kUnsupported));
  EXPECT_THAT(OfMatrix("return m.flat[[0, 1]]"), InfersType("f64[2]"));
}

TEST(Refusals, AnOptimizedEinsumIntoIntegers) {
  const std::string call = "return np.einsum('ij,ij->i', m, m, out=np.zeros(len(m), int)";
  EXPECT_THAT(OfMatrix(call + ", optimize=True)"), FailsWith(Code::kUnsupported));
  EXPECT_THAT(OfMatrix(call + ")"), FailsWith(Code::kTypeMismatch));
}

TEST(Refusals, AChangeOfShapeOrOfAccessInPlace) {
  for (const char* body : {"m.resize((2, 2, 2))\n    m[1, 1, 1]",
                           "d = np.diag(m)\n    d.setflags(write=True)\n    d[0] = 1",
                           "d = np.diag(m)\n    d.flags.writeable = True\n    d[0] = 1"}) {
    const Compilation analysis = Pipeline::Analysis().Inspect(OfMatrix(body));
    EXPECT_THAT(analysis.diagnostics,
                ::testing::ElementsAre(::testing::Field(&Diagnostic::code, Code::kUnsupported)));
  }
}

TEST(Refusals, ALoopWhoseTypesKeepGrowingMayStillReturn) {
  for (const char* loop : {"while True", "for _ in range(n)"}) {
    const std::string text = absl::StrCat("def grow(n):\n key = (0,)\n ", loop, R"(:
  if n <= 3: return n, key
  n -= 1
  key += (n,)
def f(n):
 a, b = grow(n)
)");
    EXPECT_THAT(Pipeline::Analysis().Inspect(Function(text, "f", {"int"})).diagnostics, kRefusals);
  }
}

TEST(Refusals, ANameThatTheProgramKnowsMayBeMissing) {
  const Input input = OfMatrix("try: shell\n    except NameError: return\n    return shell()");
  EXPECT_THAT(Pipeline::Analysis().Inspect(input).diagnostics, kRefusals);
}

// It is a copy, unless the matrix is square.
TEST(Refusals, AWriteToAReshapeThatIsAViewForEqualSizes) {
  const Input input = OfMatrix("m.T.reshape(m.shape)[0, 0] = 9\n    assert m[0, 0] == 1");
  EXPECT_THAT(input, Runs({Tensor::Of<double>({2, 3}, {1, 2, 3, 4, 5, 6})}));
  EXPECT_THAT(input, ::testing::Not(Runs({Tensor::Of<double>({2, 2}, {1, 2, 3, 4})})));
}

TEST(Refusals, ALoopThatTakesAViewOfItsLastViewIsGivenUpInFewSteps) {
  const Input input =
      OfMatrix("for _ in range(len(m)):\n        m[0] = 1\n        m = m.T.reshape(m.shape)");
  const std::vector<Diagnostic> found =
      Pipeline::Analysis().WithLimits({.steps = 100'000}).Inspect(input).diagnostics;
  ASSERT_THAT(found, kRefusals);
  EXPECT_THAT(found.front().message, ::testing::HasSubstr("so many arrays or views"));
}

}  // namespace
}  // namespace gnomon::testing
