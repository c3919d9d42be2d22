#include "gnomon/backend/reference/interpreter.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "gnomon/backend/reference/observer.h"
#include "gnomon/backend/reference/primitives.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/ir/primitive.h"

namespace gnomon::reference {
namespace {

using Data = std::vector<Datum>;

// Twenty times CPython's default, yet a runaway recursion is stopped before it exhausts memory.
constexpr size_t kMaxCallDepth = 20'000;

std::string Describe(const Datum& datum) {
  if (ItemsOf(datum) != nullptr) return "a container";
  return FormOf(datum).value().ToString();
}

class Interpreter {
 public:
  Interpreter(const ir::Program& program, std::span<const Schedule> schedules,
              const CallOptions& options, Observer* observer, const Kernels& kernels)
      : program_(program),
        schedules_(schedules),
        options_(options),
        observer_(observer),
        kernels_(kernels) {}

  absl::StatusOr<Data> Run(Data arguments) {
    GNOMON_RETURN_IF_ERROR(Call(program_.entry, std::move(arguments)));
    while (true) {
      const Cursor& cursor = cursors_.back();
      absl::Status status;
      if (cursor.next < cursor.schedule->steps.size()) {
        status = Start(cursor.step());
      } else if (cursors_.size() > 1) {
        status = Leave();
      } else {
        if (observer_ != nullptr) observer_->Leave(*cursor.schedule);
        return Read(cursor.schedule->yields);
      }
      if (!status.ok()) return Located(status);
    }
  }

 private:
  struct Frame {
    const ir::Function* function;
    Environment environment;
  };

  // A running region. Its current step stays current while a region or a call below it runs.
  struct Cursor {
    const Schedule* schedule;
    size_t next = 0;
    int64_t counter = 0;  // If the step is a loop: the iterations so far, and their limit.
    int64_t limit = 0;

    const Schedule::Step& step() const { return schedule->steps[next]; }
  };

  Environment& environment() { return frames_.back().environment; }

  absl::Status Start(const Schedule::Step& step) {
    const ir::Node& node = *step.node;
    Data operands = Read(step.operands);
    if (observer_ != nullptr) observer_->Start(step, operands);
    switch (node.op) {
      case ir::Op::kIf:
        return Enter(step.regions[std::get<Number>(operands[0]).AsBool() ? 0 : 1], {});
      case ir::Op::kLoop:
        cursors_.back().counter = 0;
        cursors_.back().limit = std::get<Number>(operands[0]).AsInt();
        return Iterate(/*again=*/true, std::move(operands));
      case ir::Op::kCall:
        if (frames_.size() >= kMaxCallDepth) {
          return ProgramFault(
              Diagnostic(Code::kRecursion, node.span, "maximum recursion depth exceeded"));
        }
        return Call(node.get<ir::FunctionId>(), std::move(operands));
      default:
        GNOMON_ASSIGN_OR_RETURN(Data results, Apply(node, operands, environment(), options_));
        return Finish(std::move(results));
    }
  }

  absl::Status Finish(Data results) {
    const Schedule::Step& step = cursors_.back().step();
    GNOMON_RETURN_IF_ERROR(Bind(step.node->results, std::move(results)));
    if (observer_ != nullptr) observer_->Finish(step, environment());
    Drop(step.dead_after);
    ++cursors_.back().next;
    return absl::OkStatus();
  }

  absl::Status Call(ir::FunctionId callee, Data arguments) {
    frames_.push_back({&program_[callee], Environment(program_[callee], kernels_)});
    return Enter(schedules_[static_cast<uint32_t>(callee)], std::move(arguments));
  }

  // The first place of `state` is for the counter, and the carries follow.
  absl::Status Iterate(bool again, Data state) {
    Cursor& loop = cursors_.back();
    state[0] = Number::Of(loop.counter);
    if (!again || loop.counter >= loop.limit) return Finish(std::move(state));
    ++loop.counter;
    return Enter(loop.step().regions.front(), std::move(state));
  }

  absl::Status Enter(const Schedule& schedule, Data parameters) {
    GNOMON_RETURN_IF_ERROR(options_.Poll());
    GNOMON_RETURN_IF_ERROR(Bind(schedule.region->parameters, std::move(parameters)));
    if (observer_ != nullptr) observer_->Enter(*frames_.back().function, schedule, environment());
    Drop(schedule.dead_on_entry);
    cursors_.push_back({.schedule = &schedule});
    return absl::OkStatus();
  }

  absl::Status Leave() {
    if (observer_ != nullptr) observer_->Leave(*cursors_.back().schedule);
    Data yields = Read(cursors_.back().schedule->yields);
    cursors_.pop_back();
    const ir::Op owner = cursors_.back().step().node->op;
    if (owner == ir::Op::kCall) frames_.pop_back();
    if (owner != ir::Op::kLoop) return Finish(std::move(yields));
    const bool again = std::get<Number>(yields[0]).AsBool();
    return Iterate(again, std::move(yields));
  }

  Data Read(const std::vector<Use>& uses) {
    Data data;
    data.reserve(uses.size());
    for (const auto& [value, is_last] : uses) {
      data.push_back(is_last ? std::exchange(environment()[value], {}) : environment()[value]);
    }
    return data;
  }

  absl::Status Bind(const std::vector<ir::ValueId>& values, Data data) {
    if (data.size() != values.size()) return absl::InternalError("the wrong number of values");
    for (size_t i = 0; i < values.size(); ++i) {
      const ir::Type& type = frames_.back().function->TypeOf(values[i]);
      if (type.is_scalar() && IsNull(data[i])) data[i] = Number().ConvertTo(type.dtype());
      if (!environment().Fits(data[i], type)) {
        const ir::Type claimed =
            type.MapDims([&](const Dim& d) { return environment().Evaluate(d); });
        return absl::InternalError(
            absl::StrCat("a value of type ", claimed.ToString(), " is ", Describe(data[i])));
      }
      environment()[values[i]] = std::move(data[i]);
    }
    return absl::OkStatus();
  }

  void Drop(const std::vector<ir::ValueId>& values) {
    for (const ir::ValueId value : values) environment()[value] = {};
  }

  absl::Status Located(const absl::Status& status) const {
    if (IsProgramFault(status) || absl::IsCancelled(status) || absl::IsDeadlineExceeded(status)) {
      return status;
    }
    const ir::Node& node = *cursors_.back().step().node;
    if (absl::IsResourceExhausted(status)) {
      return ProgramFault(Diagnostic(Code::kOutOfMemory, node.span, std::string(status.message())));
    }
    std::string place = absl::StrCat("`", frames_.back().function->name(), "`");
    if (node.span.source != nullptr) {
      absl::StrAppend(&place, " at ", node.span.source->name(), ":", node.span.position().line);
    }
    return absl::InternalError(
        absl::StrCat("invalid `", ir::NameOf(node), "` in ", place, ": ", status.message()));
  }

  const ir::Program& program_;
  std::span<const Schedule> schedules_;
  const CallOptions& options_;
  Observer* observer_;
  const Kernels& kernels_;
  std::vector<Frame> frames_;
  std::vector<Cursor> cursors_;
};

}  // namespace

absl::StatusOr<Data> Interpret(const ir::Program& program, std::span<const Schedule> schedules,
                               Data arguments, const CallOptions& options, Observer* observer,
                               const Kernels& kernels) {
  return Interpreter(program, schedules, options, observer, kernels).Run(std::move(arguments));
}

}  // namespace gnomon::reference
