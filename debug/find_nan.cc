#include "gnomon/debug/find_nan.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "gnomon/core/status_macros.h"
#include "gnomon/debug/marks.h"
#include "gnomon/debug/observed.h"
#include "gnomon/debug/origins.h"

namespace gnomon::debug {
namespace {

using ir::Op;
using reference::Datum;
using reference::Environment;
using reference::Schedule;

bool IsControl(const ir::Node& node) { return !node.regions.empty() || node.op == Op::kCall; }

// Whether an operation can make a NaN or an infinity, or get rid of one.
bool Computes(Op op) {
  return op == Op::kConstant || op == Op::kElementwise || op == Op::kConvert || op == Op::kReduce ||
         op == Op::kMatMul || op == Op::kRoutine;
}

bool IsFinite(const Tensor& x) { return !IsInexact(x.dtype()) || Statistics::Of(x).is_finite(); }

// Runs the program a second time, in step with the interpreter, on the shadows of its values.
class NanTracker final : public reference::Observer {
 public:
  std::optional<Diagnostic> Blame() const { return origins_.Blame(passing_); }

  void Enter(const ir::Function& function, const Schedule& region,
             Environment& environment) override {
    const std::vector<ir::ValueId>& parameters = region.region->parameters;
    if (scopes_.empty() || scopes_.back().node->op == Op::kCall) {
      frames_.push_back({&function, std::vector<Shadow>(function.value_count())});
    }
    if (scopes_.empty()) {
      for (const ir::ValueId value : parameters) passing_.push_back(Settle({}, value, environment));
    } else {
      ++scopes_.back().entries;
      scopes_.back().context.reset();
    }
    Bind(parameters, region.dead_on_entry);
  }

  void Start(const Schedule::Step& step, std::span<const Datum> operands) override {
    const ir::Node& node = *step.node;
    if (origins_.NeedsCollection()) Collect();
    Read(step.operands);
    if (IsControl(node)) {
      const int64_t limit = node.op == Op::kLoop ? std::get<Number>(operands[0]).AsInt() : 0;
      scopes_.push_back({.function = frames_.back().function, .node = &node, .limit = limit});
      return;
    }
    // To hold on to what is about to be updated would make the update copy it.
    const bool only_reads = Computes(node.op) || node.op == Op::kConcat;
    for (const Datum& operand : operands) {
      operands_.push_back(only_reads || std::holds_alternative<Number>(operand) ? operand
                                                                                : Datum());
    }
  }

  void Finish(const Schedule::Step& step, Environment& environment) override {
    const ir::Node& node = *step.node;
    if (IsControl(node)) {
      scopes_.pop_back();
    } else {
      passing_ = ResultsOf(node, environment);
      operands_.clear();
    }
    Bind(node.results, step.dead_after);
  }

  void Leave(const Schedule& region) override {
    Read(region.yields);
    if (scopes_.empty() || scopes_.back().node->op == Op::kCall) frames_.pop_back();
  }

 private:
  struct Frame {
    const ir::Function* function;
    std::vector<Shadow> shadows;
  };

  // A running branch, loop or call.
  struct Scope {
    const ir::Function* function;
    const ir::Node* node;
    int64_t limit = 0;
    int64_t entries = 0;
    std::optional<int64_t> context;  // Once an origin has needed it.

    // Of a loop, or of the forward loop that it undoes.
    int64_t iteration() const {
      if (node->op != Op::kLoop) return 0;
      const ir::ValueId counter = (*function)[node->regions[0]].parameters[0];
      return (*function)[counter].name == ir::kReverseStep ? limit - entries : entries - 1;
    }
  };

  Shadow& ShadowOf(ir::ValueId value) { return frames_.back().shadows[static_cast<size_t>(value)]; }

  void Read(std::span<const reference::Use> uses) {
    passing_.clear();
    for (const auto& [value, is_last] : uses) {
      passing_.push_back(is_last ? std::exchange(ShadowOf(value), {}) : ShadowOf(value));
    }
  }

  void Bind(std::span<const ir::ValueId> values, std::span<const ir::ValueId> dead) {
    for (size_t i = 0; i < values.size(); ++i) ShadowOf(values[i]) = std::move(passing_[i]);
    for (const ir::ValueId value : dead) ShadowOf(value) = {};
    passing_.clear();
  }

  std::vector<Shadow> ResultsOf(const ir::Node& node, Environment& environment) {
    std::vector<Shadow> results(node.results.size());
    if (node.op == Op::kUnpack) {
      if (const auto* fields = reference::ItemsOf(passing_[0])) results = *fields;
    } else if (node.op == Op::kBreakpoint) {
      operands_.clear();
      for (size_t i = 0; i < node.operands.size(); ++i) {
        results[i] = Settle(passing_[i], node.results[i], environment);
      }
    } else if (!results.empty()) {
      results[0] = ResultOf(node, environment);
    }
    return results;
  }

  Shadow ResultOf(const ir::Node& node, Environment& environment) {
    const Datum& result = environment[node.result()];
    if (Computes(node.op) && IsFinite(ElementsOf(result))) return {};
    Shadow inherited = Inherit(node, passing_, operands_, result, environment);
    if (node.op == Op::kAddAt) return SettleWindow(std::move(inherited), node, environment);
    if (!Computes(node.op)) return inherited;
    return Settle(inherited, node.result(), environment);
  }

  Shadow Settle(const Shadow& inherited, ir::ValueId value, Environment& environment) {
    if (!HasElements(environment[value])) return {};
    return Settle(inherited, value, ElementsOf(environment[value]));
  }

  // Clears the marks of finite elements. The value is itself the origin of each other element that
  // inherited no mark, and of each NaN that inherited that of an infinity.
  Shadow Settle(const Shadow& inherited, ir::ValueId value, const Tensor& x) {
    if (IsFinite(x)) return {};
    Tensor settled = OwnMarks({}, x.sizes());
    const std::span<Mark> marks = settled.elements<Mark>();
    std::optional<int64_t> first;
    for (int64_t i = 0; i < std::ssize(marks); ++i) {
      const Finiteness kind = FinitenessAt(x, i);
      if (kind == Finiteness::kFinite) continue;
      marks[i] = MarkAt(inherited, i);
      if (marks[i] != 0 && (kind != Finiteness::kNan || IsNanMark(marks[i]))) continue;
      if (!first) first = Record(inherited, value, x);
      marks[i] = MarkFor(*first + i, kind);
    }
    return reference::DatumOf(std::move(settled));
  }

  // The same for the elements that an `add_at` changed, at no more than their cost.
  Shadow SettleWindow(Shadow inherited, const ir::Node& node, Environment& environment) {
    const Tensor base = ElementsOf(environment[node.result()]);
    const auto& window = node.get<ir::AxisMap>();
    const std::vector<int64_t> positions = PositionsIn(window, base.sizes(), environment);
    const Tensor sums = Gather(base, positions, environment.Evaluate(window.sizes));
    if (IsFinite(sums)) return inherited;
    Tensor marks = OwnMarks(std::move(inherited), base.sizes());
    operands_.clear();
    const Shadow settled =
        Settle(reference::DatumOf(Gather(marks, positions, sums.sizes())), node.result(), sums);
    for (int64_t i = 0; i < std::ssize(positions); ++i) {
      marks.elements<Mark>()[positions[i]] = MarkAt(settled, i);
    }
    return reference::DatumOf(std::move(marks));
  }

  int64_t Record(const Shadow& inherited, ir::ValueId value, const Tensor& x) {
    const ir::Function& function = *frames_.back().function;
    const ir::NodeId node = function[value].definition;
    Origins::Execution execution = {.function = &function,
                                    .node = node == ir::kNoNode ? nullptr : &function[node],
                                    .value = value,
                                    .context = CurrentContext(),
                                    .result = x,
                                    .inherited = inherited};
    for (const Datum& operand : operands_) {
      execution.operands.push_back(ElementsOf(operand));
    }
    return origins_.Add(std::move(execution));
  }

  int64_t CurrentContext() {
    auto scope = scopes_.end();
    while (scope != scopes_.begin() && !scope[-1].context) --scope;
    int64_t context = scope == scopes_.begin() ? Origins::kTop : *scope[-1].context;
    for (; scope != scopes_.end(); ++scope) {
      if (scope->node->op != Op::kIf) {
        context = origins_.Add(
            Origins::Context{scope->function, scope->node, scope->iteration(), context});
      }
      scope->context = context;
    }
    return context;
  }

  void Collect() {
    std::vector<const Shadow*> live;
    for (const Frame& frame : frames_) {
      for (const Shadow& shadow : frame.shadows) {
        if (!reference::IsNull(shadow)) live.push_back(&shadow);
      }
    }
    origins_.Collect(live);
  }

  Origins origins_;
  std::vector<Frame> frames_;
  std::vector<Scope> scopes_;
  std::vector<Shadow> passing_;  // Operands, yields or results, on their way to be bound.
  std::vector<Datum> operands_;  // Of the running primitive.
};

absl::StatusOr<std::vector<Leaf>> RunAndBlame(const ObservedRun& run) {
  NanTracker tracker;
  GNOMON_ASSIGN_OR_RETURN(std::vector<Leaf> results, run(tracker));
  if (const std::optional<Diagnostic> blame = tracker.Blame()) return ProgramFault(*blame);
  return results;
}

class NanFinderBackend final : public Backend {
 public:
  Capabilities capabilities() const override { return {.backend = "reference"}; }

  absl::StatusOr<std::unique_ptr<Executable>> Lower(
      std::shared_ptr<const ir::Program> program) const override {
    return Supervised(std::move(program), RunAndBlame);
  }
};

}  // namespace

std::shared_ptr<const Backend> NanFinder() { return std::make_shared<NanFinderBackend>(); }

}  // namespace gnomon::debug
