#include "gnomon/debug/trace.h"

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/debug/observed.h"
#include "gnomon/debug/step_log.h"
#include "gnomon/pipeline/compiled.h"
#include "gnomon/transform/differentiate.h"

namespace gnomon::debug {
namespace {

using reference::Datum;
using reference::Environment;
using reference::Schedule;

// A step that costs O(1) may hand on a large array, and looking at it each time would make a loop
// quadratic. After this many elements, such a value is looked at ever more rarely.
constexpr int64_t kElementsBeforeSampling = 1 << 24;

bool ComputesAllElements(const Legend::Entry& entry) {
  using enum ir::Op;
  const ir::Op op = entry.is_parameter ? kCall : entry.node->op;
  return op == kElementwise || op == kConvert || op == kReduce || op == kMatMul || op == kRoutine ||
         op == kView || op == kConcat;
}

}  // namespace

class Trace::Recorder final : public reference::Observer {
 public:
  Recorder(Trace& trace, const TraceOptions& options) : trace_(trace), options_(options) {
    if (options.steps) log_.emplace(trace.legend(), options.steps);
  }

  void Enter(const ir::Function& function, const Schedule& region,
             Environment& environment) override {
    functions_.push_back(&function);
    Measure(region.region->parameters, environment);
    if (log_) log_->Enter(function, region, environment);
  }

  void Start(const Schedule::Step& step, std::span<const Datum> operands) override {
    if (log_) log_->Start(step, operands);
  }

  void Finish(const Schedule::Step& step, Environment& environment) override {
    const ir::Node& node = *step.node;
    if (!IsTransparent(node) && !IsLiteral(node)) Measure(node.results, environment);
    if (log_) log_->Finish(step, environment);
  }

  void Leave(const Schedule& region) override {
    functions_.pop_back();
    if (log_) log_->Leave(region);
  }

 private:
  void Measure(std::span<const ir::ValueId> values, Environment& environment) {
    for (const ir::ValueId id : values) {
      const ValueRef value = {functions_.back(), id};
      const Legend::Entry& entry = trace_.legend()[value];
      auto& [statistics, annotation, has_run] = trace_.records_[entry.number];
      has_run = true;
      if (!HasElements(environment[id])) continue;
      const Tensor x = ElementsOf(environment[id]);
      const uint64_t run = statistics.executions + statistics.skipped + 1;
      if (statistics.elements >= kElementsBeforeSampling && x.rank() > 0 &&
          !ComputesAllElements(entry) && !std::has_single_bit(run)) {
        ++statistics.skipped;
        continue;
      }
      statistics.Add(x);
      if (!options_.annotate) continue;
      if (std::string text = options_.annotate(value, x); !text.empty()) {
        annotation = std::move(text);
      }
    }
  }

  Trace& trace_;
  const TraceOptions& options_;
  std::optional<StepLog> log_;
  std::vector<const ir::Function*> functions_;  // Of each running region.
};

Trace::Trace(ir::Program program)
    : program_(std::make_shared<ir::Program>(std::move(program))),
      legend_(std::make_shared<Legend>(*program_)),
      records_(legend_->numbered().size()) {}

absl::StatusOr<Trace> Trace::Run(ir::Program program, std::span<const Value> arguments,
                                 const TraceOptions& options) {
  GNOMON_ASSIGN_OR_RETURN(program, DifferentiateWholeArrays(std::move(program)));
  Trace trace(std::move(program));
  Recorder recorder(trace, options);
  const auto record = [&](const ObservedRun& run) { return run(recorder); };
  trace.has_run_ = true;
  trace.result_ =
      Compiled(trace.program_, Supervised(trace.program_, record)).Call(arguments, options.call);
  if (!IsProgramFault(trace.result_.status())) GNOMON_RETURN_IF_ERROR(trace.result_.status());
  return trace;
}

std::vector<ValueRef> Trace::Find(std::string_view variable_or_operation) const {
  std::vector<ValueRef> found;
  for (const ValueRef value : legend().numbered()) {
    if (legend().IsCalled(value, variable_or_operation)) found.push_back(value);
  }
  return found;
}

const Trace::Record* Trace::RecordOf(ValueRef value) const {
  const int number = legend()[value].number;
  return number < 0 ? nullptr : &records_[number];
}

const Statistics* Trace::StatisticsOf(ValueRef value) const {
  const Record* record = RecordOf(value);
  return record != nullptr && record->statistics.executions > 0 ? &record->statistics : nullptr;
}

bool Trace::IsFinite(ValueRef value) const {
  const Statistics* statistics = StatisticsOf(value);
  return statistics == nullptr || statistics->is_finite();
}

std::string Trace::Measurement(ValueRef value) const {
  if (const Statistics* statistics = StatisticsOf(value)) return statistics->ToString();
  const Record* record = RecordOf(value);
  return has_run_ && record != nullptr && !record->has_run ? "not run" : "";
}

void Trace::Annotate(ValueRef value, std::string text) {
  const int number = legend()[value].number;
  if (number >= 0) records_[number].annotation = std::move(text);
}

absl::Status Trace::Annotate(std::string_view variable_or_operation, const std::string& text) {
  const std::vector<ValueRef> found = Find(variable_or_operation);
  for (const ValueRef value : found) Annotate(value, text);
  if (!found.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      "the graph has no variable and no operation called `", variable_or_operation, "`"));
}

std::string_view Trace::AnnotationOf(ValueRef value) const {
  const Record* record = RecordOf(value);
  return record == nullptr ? std::string_view() : record->annotation;
}

}  // namespace gnomon::debug
