// A program that embeds Gnomon survives whatever it is given, and can go on afterwards.

#include <malloc.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gnomon/backend/native/native.h"
#include "gnomon/backend/reference/reference.h"
#include "gnomon/check/check.h"
#include "gnomon/pipeline/pipeline.h"
#include "gtest/gtest.h"
#include "tests/repeat.h"

namespace gnomon {
namespace {

using ::testing::HasSubstr;

// `n` is an `int` that is known at run time.
template <typename... Parts>
std::string Main(const Parts&... body) {
  return absl::StrCat("import numpy as np\ndef main(n):\n ", body..., "\n");
}

absl::StatusOr<Compiled> Compile(const Pipeline& pipeline, const std::string& text) {
  return pipeline.Run(
      {.source = Source::FromText("p.py", text), .entry = "main", .argspec = {IntType()}});
}

absl::Status Outcome(const Pipeline& pipeline, const std::string& text, int64_t n = 1) {
  const absl::StatusOr<Compiled> compiled = Compile(pipeline, text);
  return compiled.ok() ? compiled->Call({n}).status() : compiled.status();
}

std::string CallTree(int height) {
  std::string text = "def f0(x):\n return x\n";
  for (int i = 1; i <= height; ++i) {
    absl::StrAppend(&text, "def f", i, "(x):\n return f", i - 1, "((x, 1))[0], f", i - 1,
                    "((x, 2.0))[0]\n");
  }
  return text + Main("return len(f", height, "(n))");
}

struct Excess {
  std::string name;
  std::string text;
  Code code;
  std::string complaint;
};

std::vector<Excess> Excesses() {
  using enum Code;
  return {
      {"Brackets", Main("return ", Repeat("(", 100'000), "n", Repeat(")", 100'000)), kSyntax,
       "the limit is 200"},
      {"Sum", Main("return n", Repeat("+n", 100'000)), kUnsupported, "`nesting`"},
      {"NestedTuple", Main("t = n", Repeat("; t = t,", 5000), "; return len(t)"), kUnsupported,
       "`nesting`"},
      {"GrowingType", "def f(x):\n return f([x])\n" + Main("return f(n)"), kUnsupported,
       "keep changing their form"},
      {"DoublingType", "def f(x):\n return f((x, x))\n" + Main("return f(1.0)"), kUnsupported,
       "`type-size`"},
      {"DoublingTuple", Main("t = n,", Repeat("; t = t + t", 60), "; return len(t)"), kUnsupported,
       "`type-size`"},
      {"DoublingList", Main("t = [n]", Repeat("; t = t + t", 60), "; return len(t)"), kUnsupported,
       "`type-size`"},
      {"DoublingTree", Main("t = n\n for _ in range(60): t = t, t\n return t"), kUnsupported,
       "`type-size`"},
      {"DoublingResult", Main("t = n", Repeat("; t = [t, t]", 60), "; return t"), kUnsupported,
       "`type-size`"},
      {"DoublingString", Main("t = 'ab'", Repeat("; t += t", 60), "; return len(t)"), kUnsupported,
       "`type-size`"},
      {"DoublingSize",
       Main("a = np.zeros(n)", Repeat("; a = np.append(np.outer(a, a), a[1:])", 60), "; return a"),
       kUnsupported, "`dimension-size`"},
      {"DoublingCalls", CallTree(60), kUnsupported, "`instantiations`"},
      {"EndlessModule", "k = 0\nwhile True: k += 1\n" + Main("return k"), kUnsupported,
       "p.py:2:1: error[unsupported]: Gnomon cannot handle a module whose top level never ends"},
      {"IdleLoop", Main("while True: pass"), kUnsupported, "a loop that never ends"},
      {"RecursionWithoutAnEnd", "def f(x):\n return f(x) + 1\n" + Main("return f(1.0)"), kRecursion,
       "p.py:5:9"},
      {"RecursionThatMissesItsEnd", "def f(x):\n return x and f(x) + 1\n" + Main("return f(n)"),
       kRecursion, "p.py:2:15"},
      {"HugeArray", Main("return np.zeros(10**15)"), kOutOfMemory, "`array-bytes`"},
      {"HugeArrayThatIsNeverStored", Main("return np.ones(n * 10**15).sum()"), kOutOfMemory,
       "(1000000000000000,)"},
      {"OverflowOfConstants", Main("return np.zeros((2**32, 2**32)).size"), kOutOfMemory,
       "`array-bytes`"},
      {"OverflowOfVariables", Main("return np.ones((n << 32, n << 32)).sum()"), kOutOfMemory,
       "(4294967296, 4294967296)"},
      {"OverflowOfABroadcast",
       Main("a = np.ones(n << 22, bool); return (a[:, None, None] & a[:, None] & a).size"),
       kOutOfMemory, "(4194304, 4194304, 4194304)"},
      {"Axes", Main("return np.ones(1)", Repeat("[None]", 64)), kBadValue, "at most 64 axes"},
  };
}

class ExcessTest : public testing::TestWithParam<Excess> {};

TEST_P(ExcessTest, GetsAMessageAndLeavesThePipelineWorking) {
  const Pipeline pipeline = Pipeline::Standard();
  testing::internal::CaptureStderr();
  const absl::Status status = Outcome(pipeline, GetParam().text);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(CodeOf(status), GetParam().code) << status;
  EXPECT_THAT(status.message(), HasSubstr(GetParam().complaint));
  EXPECT_EQ(Compile(pipeline, Main("return n + 1"))->Call({1})->number()->AsInt(), 2);
}

INSTANTIATE_TEST_SUITE_P(All, ExcessTest, testing::ValuesIn(Excesses()),
                         [](const auto& excess) { return excess.param.name; });

TEST(LimitsTest, EachCanBeChanged) {
  const std::string text = CallTree(3) + "  # ...\n";
  const std::string arrays =
      Main("return np.outer(np.ones(n), np.ones(n + 1)).ravel(), np.ones(9)");
  const std::pair<const char*, const std::string&> cases[] = {
      {"source-bytes", text},     {"nesting", text},
      {"call-depth", text},       {"steps", text},
      {"instantiations", text},   {"type-size", text},
      {"dimension-size", arrays}, {"array-bytes", arrays}};
  const Pipeline pipeline = Pipeline::For(ReferenceBackend());
  for (const auto& [name, program] : cases) {
    Limits limits;
    ASSERT_TRUE(limits.Set(name, 2).ok());
    EXPECT_TRUE(Outcome(pipeline, program).ok());
    EXPECT_THAT(Outcome(pipeline.WithLimits(limits), program).message(),
                HasSubstr(absl::StrCat("(the limit `", name, "`)")));
  }
  EXPECT_THAT(Limits().Set("depth", 1).message(), HasSubstr("there are source-bytes, nesting"));
  EXPECT_THAT(pipeline.WithLimits({.nesting = 1 << 20}).status().message(),
              HasSubstr("from 1 to 4000"));
}

TEST(LimitsTest, ALongBlockWithManyLiveObjectsTakesFewSteps) {
  const Pipeline pipeline = Pipeline::For(ReferenceBackend()).WithLimits({.steps = 30'000});
  const std::string text = Main("t = n", Repeat("; t = [t]", 10'000), "; return len(t)");
  EXPECT_EQ(Compile(pipeline, text)->Call({5})->number()->AsInt(), 1);
}

TEST(LimitsTest, AViewTakesNoRoomButMustNotOverflow) {
  const Pipeline pipeline = Pipeline::Standard();
  for (const char* size : {"10**9", "n * 10**9"}) {
    const std::string text = Main("return np.broadcast_to(2.0, (", size, ", 10**9))[0, :3].sum()");
    EXPECT_EQ(Compile(pipeline, text)->Call({1})->tensor()->At(0).AsDouble(), 6);
  }
  const std::string text = Main("return np.broadcast_to(2.0, (n << 32, 2**32)).size");
  EXPECT_EQ(CodeOf(Outcome(pipeline, text)), Code::kOutOfMemory);
}

TEST(CallTest, HasADeadlineOnEitherBackend) {
  for (const auto& backend : {NativeBackend(), ReferenceBackend()}) {
    const Compiled spin =
        *Compile(Pipeline::For(backend), Main("x = 0.0\n while x < n: x = (x + 1) % 7\n return x"));
    const CallOptions soon = {.deadline =
                                  std::chrono::steady_clock::now() + std::chrono::milliseconds(5)};
    EXPECT_TRUE(absl::IsDeadlineExceeded(spin.Call({9}, soon).status()));
    EXPECT_EQ(spin.Call({3})->number()->AsDouble(), 3);
  }
}

TEST(CallTest, HasACapOnMemory) {
  const Compiled hoard = *Compile(
      Pipeline::Standard(),
      Main("a = np.ones(2)\n for i in range(n): a = np.concatenate((a, a + i))\n return a.sum()"));
  const CallOptions capped = {.memory_bytes = 1 << 20};
  EXPECT_EQ(CodeOf(hoard.Call({60}, capped).status()), Code::kOutOfMemory);
  EXPECT_EQ(hoard.Call({2}, capped)->tensor()->At(0).AsDouble(), 12);
}

TEST(ConcurrencyTest, ThreadsCompileCheckAndCallAtOnce) {
  const Pipeline pipeline = Pipeline::Standard();
  const std::string text = Main("a = np.full((n, n), 0.5); a[0] = 1; return (a @ a.T).sum()");
  const Compiled shared = *Compile(pipeline, text);
  const auto work = [&] {
    EXPECT_TRUE(CheckFunction(Source::FromText("p.py", text), "main", {IntType()}).ok());
    for (const Compiled& compiled : {*Compile(pipeline, text), shared}) {
      EXPECT_EQ(compiled.Call({200})->tensor()->At(0).AsDouble(), 200 * 100.5 * 100.5);
    }
  };
  const std::jthread threads[] = {std::jthread(work), std::jthread(work), std::jthread(work)};
}

// Of the C library's heap, which a sanitizer replaces; that then looks for leaks itself.
int64_t BytesInUse() {
  const struct mallinfo2 info = mallinfo2();
  return static_cast<int64_t>(info.uordblks + info.hblkhd);
}

TEST(MemoryTest, StaysFlatOverAMillionCalls) {
  const Compiled compiled =
      *Compile(Pipeline::Standard(), Main("return [np.arange(300) * n][n > 98], n"));
  int64_t settled = 0;
  int faults = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    if (i == 1000) settled = BytesInUse();
    faults += compiled.Call({i % 100}).ok() ? 0 : 1;
  }
  EXPECT_EQ(faults, 10'000);
  EXPECT_LT(BytesInUse() - settled, 1 << 16);
}

TEST(MemoryTest, StaysFlatOverAThousandCompilations) {
  const Pipeline pipeline = Pipeline::Standard();
  int64_t settled = 0;
  for (int i = 0; i < 1000; ++i) {
    if (i == 100) settled = BytesInUse();
    ASSERT_EQ(Outcome(pipeline, Main("return n * ", i, i % 4 == 0 ? " + None" : "")).ok(),
              i % 4 != 0);
  }
  EXPECT_LT(BytesInUse() - settled, 1 << 16);
}

}  // namespace
}  // namespace gnomon
