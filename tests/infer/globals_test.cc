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
             {"import sys\nL = [1]\nprint(L, file=sys.stderr)", "L == [1]"},
             {"import sys\nL = [1, 2]\nprint(sys.version, L.pop(), sys.path)", "L == [1]"},
             {"import collections\nD = collections.defaultdict(str)\nprint(1, end=D['a'])",
              "len(D) == 1"},
             {"A = [1, 2]\nL = []\nprint(A.pop(), L.append(len(A)))", "L == [1]"},
             {"L = []\nprint(y := 3, L.append(y))", "L == [3]"},
             {"it = iter([1, 2])\nprint(*it)", "list(it) == []"},
             {"L = []\nclass C:\n @property\n def p(s): L.append(1)\nc = C()\nprint(f'{c.p} {L}')",
              "L == [1]"},
             {"import collections\nD = collections.defaultdict(int)\nprint(D['a'])", "len(D) == 1"},
             {"class C:\n k = 0\n def __init__(s): type(s).k += 1\nc = C()", "C.k == 1"},
             {"class C:\n k = 0\n @classmethod\n def set(c): c.k = 3\nC.set()", "C.k == 3"},
             {"class C: k = 0\nD = C\nD.k = 2", "C.k == 2"},
             {"class C: pass\nD = C\nD.k = 2", "C.k == 2"}});
}

TEST(Globals, APrintThatCannotUnpackFailsAtItsOwnLine) {
  EXPECT_THAT(Function("L = [1]\nprint(*L[0])\ndef f(): return L", "f", {}),
              FailsWith(Code::kTypeMismatch, 2));
}

TEST(Globals, ASettingOfNumPyAtTheTopLevelIsNotPassedOver) {
  const auto after = [](const char* setting, const char* body) {
    return Function(absl::StrCat("import numpy as np\n", setting, "\ndef f():\n ", body), "f", {});
  };
  EXPECT_THAT(after("np.seterr(all='raise')", "return np.ones(2) / 0"),
              FailsWith(Code::kUnsupported, 2));
  EXPECT_THAT(after("np.set_printoptions(precision=2)", "print([np.ones(2) / 3])"),
              FailsWith(Code::kUnsupported, 4));
  ExpectAll({{"np.seterr(all='ignore')", "np.float64(1) / 0 > 9"},
             {"old = np.seterr(all='ignore')\nnp.seterr(**old)", "True"},
             {"np.set_printoptions(precision=2)", "np.ones(2).sum() == 2"}});
}

TEST(Globals, NamesOfOneStatementShareItsObjects) {
  ExpectAll({{"a = b = []\na.append(1)", "b == [1]"},
             {"def make():\n L = []\n return L.append, lambda: len(L)\nadd, size = make()\nadd(1)",
              "size() == 1"},
             {"if True:\n class A: pass\n class B(A): pass", "issubclass(B, A)"}});
}

TEST(Globals, AClassOrALambdaMayRunItsOwnCode) {
  ExpectAll(
      {{"L = []\n(lambda: L.append(2))()", "L == [2]"},
       {"L = []\nclass C:\n def g(): L.append(2)\n g()", "L == [2]"},
       {"L = []\ndef base():\n L.append(2)\n return object\nclass C(base()): pass", "L == [2]"}});
}

TEST(Globals, AClassAttributeMayBeAssignedInManyWays) {
  for (const char* store : {"c.k, n = 2, 0", "c.k: int = 2", "c.k <<= 1", "setattr(c, 'k', 2)"}) {
    const std::string text = absl::StrCat(
        "class C: k = 1\ndef get(): return C\ndef g():\n c = get()\n ", store, "\ng()");
    ExpectAll({{text.c_str(), "C.k == 2"}});
  }
  ExpectAll({{"class C:\n def m(s): return 1\ndef g(): C.m = lambda s: 2\ng()", "C().m() == 2"}});
}

TEST(Globals, ATopLevelMayChangeAnotherModule) {
  const std::map<std::string, std::string, std::less<>> modules = {
      {"cfg.py", R"(
import numpy as np
K, L = 1, []
LIMIT = 5
class C: k = 1
rng = np.random.default_rng(0)
def set_k(k):
    global K, MADE
    K = MADE = k
def set_seed(n): np.random.seed(n)
)"},
      {"plug.py", "import cfg\ncfg.L.append(1)"},
      {"other.py", "from cfg import L\nL.append(2)"},
      {"patch.py", "import cfg\nfrom cfg import C\ncfg.LIMIT = 6\nC.k = 7"},
      {"reader.py", "import cfg\nSEEN = cfg.K"},
      {"seeder.py", "import numpy as np\nnp.random.seed(0)"},
      {"pkg/__init__.py", ""},
      {"pkg/part.py", "from cfg import *\nL.append(3)"},
      {"back.py", "import cfg, main\ncfg.L.append(4)"}};
  const Import imports[] = {
      {"from cfg import set_k\nset_k(3)", "cfg.K == 3 and cfg.MADE == 3"},
      {"from cfg import L\nL.append(4)", "cfg.L == [4]"},
      {"import plug, other", "cfg.L == [1, 2]"},
      {"import other\ncfg.L.append(0)\nimport plug", "cfg.L == [2, 0, 1]"},
      {"import pkg.part", "cfg.L == [3]"},
      {"def never(): import plug\nif False: import other", "cfg.L == []"},
      {"if cfg.K == 1: import plug\nif cfg.K == 2: import other", "cfg.L == [1]"},
      {"def g(module): module.LIMIT = 2\ng(cfg)", "cfg.LIMIT == 2"},
      {"D = cfg.C\nE = D\nE.k = 4", "cfg.C.k == 4"},
      {"def g(): cfg.NEW = 1", "(hasattr(cfg, 'NEW'), g(), cfg.NEW) == (False, None, 1)"},
      {"import torch\ntorch.set_grad_enabled(False)", "not torch.is_grad_enabled()"},
      {"import patch", "cfg.LIMIT == 6 and cfg.C.k == 7"},
      {"cfg.set_k(3)\nimport reader\ncfg.set_k(4)", "reader.SEEN == 3 and cfg.K == 4"},
      {"from cfg import *\nset_k(3)", "K == 1 and cfg.K == 3"},
      {"cfg.set_seed(0)", "abs(np.random.rand() - 0.5488135) < 1e-6"},
      {"import seeder", "abs(np.random.rand() - 0.5488135) < 1e-6"},
      {"W = cfg.rng.random()\nV = cfg.rng.random()", "abs(V - 0.2697867) < 1e-6"},
      {"def g(): cfg.LIMIT += 1", "(cfg.LIMIT, g(), cfg.LIMIT) == (5, None, 6)"},
      {"cfg.L.append(0)\nimport back", "cfg.L == [0, 4]"}};
  for (const auto [top_level, fact] : imports) {
    const std::string text =
        absl::StrCat("import numpy as np, cfg\n", top_level, "\ndef f():\n assert ", fact, "\n");
    auto all = modules;
    all["main.py"] = text;
    Input input = With(all, Function(text, "f", {}));
    input.source = Source::FromText("main.py", text);
    EXPECT_THAT(input, Runs({})) << text;
  }
}

TEST(Globals, AmongLargeImportsTheEntrysModuleIsStillFollowed) {
  const Input main =
      Function("import large, cfg\ncfg.add(1)\ndef f():\n assert cfg.L == [1]", "f", {});
  EXPECT_THAT(
      With({{"large.py", std::string(2 << 20, '#')}, {"cfg.py", "L = []\ndef add(k): L.append(k)"}},
           main),
      Runs({}));
}

TEST(Globals, AmongLargeImportsAModuleStillAssignsTheAttributesOfItsOwnClasses) {
  const Input main = Function("import large, cfg\ndef f():\n assert cfg.K.k == 2", "f", {});
  for (const std::string change : {"c = K\nc.k = 2", "for c in [K]: setattr(c, 'k', 2)",
                                   "def g():\n for c in [K]: c.k = 2\ng()"}) {
    EXPECT_THAT(
        With({{"large.py", std::string(2 << 20, '#')}, {"cfg.py", "class K: k = 1\n" + change}},
             main),
        Runs({}))
        << change;
  }
}

TEST(Globals, AFunctionThatRunsBeforeABuiltinIsReplacedSeesTheBuiltin) {
  EXPECT_THAT(Function("def g(): return abs(-1)\nk = g()\ndef abs(x): return 5\n"
                       "def f():\n assert (k, g()) == (1, 5)",
                       "f", {}),
              Runs({}));
}

TEST(Globals, AComputedAllThatMayReplaceANameIsUnsupported) {
  const Input main = Function("k = 0\nfrom one import *\ndef f(): return k", "f", {});
  EXPECT_THAT(With({{"one.py", "k = j = 1\n__all__ = [] + ['j']"}}, main),
              FailsWith(Code::kUnsupported, 2));
}

TEST(Globals, AChangeToTheLibraryIsUnsupported) {
  EXPECT_THAT(Function("import math\ndef g(): math.pi = 3\ng()\ndef f(): return math.pi", "f", {}),
              FailsWith(Code::kUnsupported, 4));
  EXPECT_THAT(Function("import builtins\nbuiltins.abs = int\ndef f(): return abs(-1)", "f", {}),
              FailsWith(Code::kUnsupported, 3));
}

TEST(Globals, AManagerChosenAtRunTimeIsUnsupported) {
  EXPECT_THAT(Function(R"(
from contextlib import contextmanager
@contextmanager
def a(): yield 1
@contextmanager
def b(): yield 2
def f(n):
    manager = a() if n % 2 else b()
    with manager as v:
        return v
)",
                       "f", {"int"}),
              FailsWith(Code::kUnsupported, 9));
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
