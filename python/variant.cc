#include "gnomon/python/variant.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <utility>

#include "gnomon/python/breakpoints.h"
#include "gnomon/python/errors.h"
#include "gnomon/python/interpreter.h"
#include "gnomon/python/live_host.h"
#include "gnomon/python/results.h"
#include "gnomon/python/shortcut.h"

namespace gnomon::python {
namespace {

using Role = Quantity::Role;
using Clock = std::chrono::steady_clock;

// Looking for a signal takes the interpreter's lock, which may mean a wait of milliseconds.
constexpr auto kTimeBetweenSignalChecks = std::chrono::milliseconds(100);

// From the most general to the one with no variables. A program may need a number to be a constant,
// as an axis must be; or have an error for other sizes than these.
std::vector<Pattern> PatternsToTry(const Variant* sibling, std::span<const Quantity> quantities) {
  std::vector<Pattern> patterns;
  const auto add = [&](Pattern pattern) {
    if (std::ranges::count(patterns, pattern) == 0) patterns.push_back(std::move(pattern));
  };
  if (sibling != nullptr) {
    const Pattern joined = sibling->pattern.Joined(quantities);
    add(joined);
    add(joined.Fixing(Role::kArgument, quantities));
    add(joined.Fixing(Role::kCapturedInt, quantities));
    add(joined.Fixing(Role::kArgument, quantities).Fixing(Role::kCapturedInt, quantities));
    add(joined.Fixing(Role::kSize, quantities));
  }
  std::erase_if(patterns, std::mem_fn(&Pattern::IsExact));
  patterns.emplace_back(quantities);
  return patterns;
}

std::vector<int> NodesOfPyTorch(const Snapshot& snapshot) {
  std::vector<int> nodes;
  for (int node = 0; node < std::ssize(snapshot.nodes()); ++node) {
    if (snapshot.nodes()[node].kind != Snapshot::Kind::kRecipe) continue;
    const nb::handle path = snapshot.nodes()[snapshot.PartsOf(node).front()].object;
    if (TextOf(path).starts_with("torch.")) nodes.push_back(node);
  }
  return nodes;
}

bool HasOnlySmallArrays(const ir::Program& program) {
  constexpr int64_t kMaxElements = 256;
  return std::ranges::all_of(program.functions, [](const ir::Function& function) {
    for (uint32_t value = 0; value < function.value_count(); ++value) {
      const ir::Type& type = function.TypeOf(ir::ValueId{value});
      if (!type.is_array()) continue;
      if (Product(type.shape()).AsConstant().value_or(INT64_MAX) > kMaxElements) return false;
    }
    return true;
  });
}

// Null if the pipeline fails, which `compilation` then tells of.
std::shared_ptr<const Variant> Attempt(const Pipeline& pipeline, Snapshot& snapshot,
                                       const Variant* sibling, Pattern pattern,
                                       Compilation& compilation) {
  snapshot.DropRoots();
  std::shared_ptr<const Footprint> footprint = sibling ? sibling->footprint : nullptr;
  LiveHost host(snapshot, footprint ? footprint->roots : std::vector<Root>(), pattern, true);
  Input input = InputFor(host, snapshot);
  host.unlocked().Run([&] { compilation = pipeline.Inspect(std::move(input)); });
  Require(PyErr_CheckSignals());
  if (!compilation.status.ok()) return nullptr;

  if (footprint == nullptr || !std::ranges::equal(footprint->key, snapshot.key())) {
    footprint = std::make_shared<Footprint>(
        host.roots(), std::vector(snapshot.key().begin(), snapshot.key().end()),
        snapshot.Anchors());
  }
  pattern.Extend(snapshot.quantities());
  std::vector<int> inputs = host.input_nodes();
  inputs.resize(compilation.compiled->signature().parameters.size());
  auto variant = std::make_shared<Variant>(
      std::move(footprint), std::move(pattern), *compilation.compiled, std::move(inputs),
      FromPackage("_results", "Makers")(ClassesIn(snapshot)), compilation.inferred.value().result,
      NodesOfPyTorch(snapshot), HasOnlySmallArrays(compilation.compiled->program()));
  variant->suits_shortcut = Shortcut::Suits(*variant, snapshot);
  return variant;
}

// The ways in which a running call needs the interpreter.
class Session {
 public:
  void Run(absl::FunctionRef<void(const CallOptions&)> call, bool may_be_brief) {
    const CallOptions options = {
        .should_stop = [this] { return ShouldStop(); },
        .print = [this](std::string_view text) { Print(text); },
        .on_breakpoint = [this](Breakpoint& stop) { return Handle(stop, unlocked_); }};
    unlocked_.Run([&] { call(options); }, may_be_brief);
  }

 private:
  bool ShouldStop() {
    unlocked_.Release();
    const Clock::time_point now = Clock::now();
    if (!last_check_) last_check_ = now;
    if (now - *last_check_ < kTimeBetweenSignalChecks) return false;
    last_check_ = now;
    return !unlocked_.Visit([] { Require(PyErr_CheckSignals()); });
  }

  void Print(std::string_view text) {
    unlocked_.Visit([&] {
      const nb::object output = nb::borrow(PySys_GetObject("stdout"));
      if (output.is_valid() && !output.is_none()) output.attr("write")(ToString(text));
    });
  }

  Unlocked unlocked_;
  std::optional<Clock::time_point> last_check_;
};

}  // namespace

void CallUnlocked(absl::FunctionRef<void(const CallOptions&)> call, bool may_be_brief) {
  Session().Run(call, may_be_brief);
}

Compilation InspectCall(const Pipeline& pipeline, nb::handle callee, nb::handle arguments,
                        nb::handle keywords) {
  Snapshot snapshot(callee, arguments, keywords);
  LiveHost host(snapshot, {}, Pattern(), /*runs=*/false);
  Input input = InputFor(host, snapshot);
  Compilation done;
  host.unlocked().Run([&] { done = pipeline.Inspect(std::move(input)); });
  if (!done.status.ok()) RaiseStatic(done.status, done.diagnostics, ClassesIn(snapshot));
  return done;
}

Input InputFor(Host& host, const Snapshot& snapshot) {
  const nb::handle callee = snapshot.nodes()[snapshot.callee()].object;
  return {.source = Source::FromText("<python>", ""),
          .entry = std::string(TextOf(FromPackage("_reflection", "name_of")(callee))),
          .host = &host};
}

std::shared_ptr<const Variant> Compile(const Pipeline& pipeline, Snapshot& snapshot,
                                       const Variant* sibling, bool exactly) {
  const std::vector<Quantity> quantities(snapshot.quantities().begin(),
                                         snapshot.quantities().end());
  Compilation failed;
  for (Pattern& pattern : PatternsToTry(exactly ? nullptr : sibling, quantities)) {
    if (auto variant = Attempt(pipeline, snapshot, sibling, std::move(pattern), failed)) {
      return variant;
    }
  }
  const nb::list classes = ClassesIn(snapshot);
  // What is wrong for the `int`s of this call may lie on a path that it does not take.
  const Pattern freed = Pattern(quantities).Freeing(Role::kArgument, quantities);
  if (Compilation again; !exactly && !freed.IsExact()) {
    if (auto variant = Attempt(pipeline, snapshot, sibling, freed, again)) return variant;
  }
  RaiseStatic(failed.status, failed.diagnostics, classes);
}

absl::InlinedVector<Value, 8> InputsOf(const Variant& variant, const Snapshot& snapshot) {
  absl::InlinedVector<Value, 8> values;
  values.reserve(variant.inputs.size());
  for (const int input : variant.inputs) {
    const Snapshot::Node& node = snapshot.nodes()[input];
    if (node.kind == Snapshot::Kind::kArray) {
      values.emplace_back(TensorOf(node.object));
    } else if (const std::optional<Number> number = PythonNumberIn(node.object)) {
      values.push_back(Value::PythonNumber(*number));
    } else {
      values.emplace_back(Tensor::Of(*NumberIn(node.object)));
    }
  }
  return values;
}

nb::object Run(const Variant& variant, const Snapshot& snapshot) {
  const auto inputs = InputsOf(variant, snapshot);
  absl::StatusOr<Value> result;
  CallUnlocked([&](const CallOptions& options) { result = variant.compiled.Call(inputs, options); },
               variant.may_be_brief);
  if (!result.ok()) {
    if (CodeOf(result.status()) == Code::kUnsupported && !variant.pattern.IsExact()) return {};
    RaiseAtRunTime(result.status(), ClassesIn(snapshot));
  }
  const ir::Signature& signature = variant.compiled.signature();
  for (const int written : signature.written) {
    const nb::handle array = snapshot.nodes()[variant.inputs[written]].object;
    if (FactsOf(array)->order == ArrayFacts::Order::kScattered) {
      StoreCopy(*inputs[written].tensor(), array);
    }
  }
  return Conclude(*result, variant.result, snapshot, variant.makers);
}

}  // namespace gnomon::python
