#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "gnomon/testing/matchers.h"
#include "gtest/gtest.h"

namespace gnomon::testing {
namespace {

Input With(std::map<std::string, std::string, std::less<>> modules, Input input) {
  input.find_source = [modules = std::move(modules)](std::string_view path) {
    const auto found = modules.find(path);
    return found == modules.end() ? nullptr : Source::FromText(found->first, found->second);
  };
  return input;
}

TEST(Globals, ALoopReadsTheCounterThatItAdvances) {
  EXPECT_THAT(Function(R"(
STARTS = []
start = 0
for days in (31, 28, 31):
    STARTS.append(start)
    start += days
unused = 0
del start, unused
def f():
    assert STARTS[2] == 59
)",
                       "f", {}),
              Runs({}));
}

TEST(Globals, AModuleIsFilledAfterThoseThatItImports) {
  const Input main = Function(R"(
import base, derived
def f():
    assert base.TABLE[0] == 2 and derived.TABLE[0] == 6
)",
                              "f", {});
  EXPECT_THAT(
      With({{"base.py", "TABLE = [2]"}, {"derived.py", "import base\nTABLE = [3 * base.TABLE[0]]"}},
           main),
      Runs({}));
}

// A module, and what holds after its import.
struct Import {
  const char* top_level;
  const char* fact;
};

void ExpectAll(std::initializer_list<Import> imports) {
  for (const auto [top_level, fact] : imports) {
    const std::string text = absl::StrCat("import numpy as np, functools\n", top_level,
                                          "\ndef f():\n assert ", fact, "\n");
    EXPECT_THAT(Function(text, "f", {}), Runs({})) << text;
    EXPECT_THAT(
        Function(absl::StrCat(text, "def refuted():\n assert not (", fact, ")"), "refuted", {}),
        ::testing::Not(Runs({})))
        << text;
  }
}

TEST(Globals, AConstantMayHoldWhatAMutableGlobalGaveIt) {
  ExpectAll({{"CFG = {'rate': 0.5}\ndef step(rate=CFG['rate']): return rate", "step() == 0.5"},
             {"X = np.ones((4, 3))\nSIZES = (X.shape[1], 8)", "SIZES[0] == 3"},
             {"N = 3\ndef g(n=N): return n\nN = 4", "g() == 3"},
             {"W = np.ones(2)\ng = functools.partial(np.multiply, W)", "g(2)[1] == 2"}});
}

TEST(Globals, BuiltinsAndStarImportsTakeTheirTurns) {
  ExpectAll({{"from math import *\nK = 2 * e\ne = 0.25", "K > 5 and e == 0.25"},
             {"from math import *\ndef g(): return e\nK = g()\ne = 0.25", "K > g()"},
             {"from math import *\ne = 2 * e", "e > 5"},
             {"e = 1\nfrom math import *", "e > 2"},
             {"from math import sqrt\nfrom numpy import *", "sqrt(np.ones(2))[1] == 1"},
             {"from cmath import *\nK = sqrt(-4)\nfrom math import *", "K == 2j"},
             {"K = sum([1, 2])\nsum = 5", "K + sum == 8"},
             {"K = len('ab')\ndef len(a): return 9", "K + len(0) == 11"}});
}

TEST(Globals, AStarImportBringsWhatAllLists) {
  const Input main = Function(R"(
hidden = 0
from one import *
def f():
    assert hidden == 0 and _shown == 2 and far == 3
)",
                              "f", {});
  EXPECT_THAT(
      With({{"one.py", "from two import *\n__all__ = ['_shown', 'far']\nhidden, _shown = 1, 2"},
            {"two.py", "far = 3\nfrom one import *"}},
           main),
      Runs({}));
}

TEST(Globals, DefinitionsAndPrintsMayChangeObjects) {
  ExpectAll({{"L = [1]\nclass C:\n L.append(2)", "L == [1, 2]"},
             {"L = [1]\ndef g(a=L.append(2)): pass", "L == [1, 2]"},
             {"L = [1, 2]\nprint('last', L.pop())", "L == [1]"},
             {"class C:\n k = 0\n def __init__(s): type(s).k += 1\nc = C()", "C.k == 1"},
             {"class C:\n k = 0\n @classmethod\n def set(c): c.k = 3\nC.set()", "C.k == 3"},
             {"class C: k = 0\nD = C\nD.k = 2", "C.k == 2"}});
}

TEST(Globals, ABranchInAClassBodyKeepsItsAttributes) {
  EXPECT_THAT(Function(R"(
class Steps:
    first = 3
    for k in range(2):
        last = k
def f():
    assert Steps.first == 3
)",
                       "f", {}),
              Runs({}));
}

TEST(Globals, FinallyRunsAfterItsBlock) {
  EXPECT_THAT(Function(R"(
LOG = []
def f():
    try:
        LOG.append(1)
    finally:
        LOG.append(2)
    assert LOG == [1, 2]
)",
                       "f", {}),
              Runs({}));
}

TEST(Globals, AManagerThatSwallowsExceptionsIsUnsupported) {
  EXPECT_THAT(Function(R"(
class Quiet:
    def __enter__(self):
        return self
    def __exit__(self, *exception):
        return True
def f(n):
    with Quiet():
        n = 1 // n
    return n
)",
                       "f", {"int"}),
              FailsWith(Code::kUnsupported, 8));
}

}  // namespace
}  // namespace gnomon::testing
