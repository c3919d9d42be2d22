#include "gnomon/backend/native/emit/launch.h"

#include <cmath>
#include <utility>

#include "gnomon/backend/native/emit/loop_nest.h"
#include "gnomon/backend/native/plan/lowering.h"
#include "gnomon/backend/native/plan/schedule.h"

namespace gnomon::native {
namespace {

using jit::Value;

// The cycles for a point are often a small fraction, so work is first counted in these parts of
// one.
constexpr int kWorkFractionBits = 4;

Value ArgumentFor(Frame& frame, const Step& step, Value destination) {
  if (step.kind == Step::Kind::kScalar) return frame.Get(step.source);
  Value data = step.source == ir::kNoValue ? destination : frame.DataOf(step.source);
  return AddressOf(frame, data, step.dtype, step.access);
}

Value StartOf(Frame& frame, const Kernel::Byproduct& byproduct) {
  return AddressOf(frame, frame.DataOf(byproduct.array), frame.TypeOf(byproduct.array).dtype(),
                   byproduct.access);
}

Value ComputePoint(Frame& frame, const Kernel& kernel, Value data) {
  Arithmetic& arithmetic = frame.arithmetic();
  const jit::Values values = arithmetic.Evaluate(kernel, /*lanes=*/1, [&](int index) {
    const Step& step = kernel.steps[index];
    if (step.kind == Step::Kind::kPosition) return frame.Evaluate(step.access.offset);
    Value argument = ArgumentFor(frame, step, data);
    return step.kind == Step::Kind::kLoad ? arithmetic.Load(step.dtype, argument) : argument;
  });
  for (const Kernel::Byproduct& byproduct : kernel.byproducts) {
    arithmetic.Store(values[byproduct.value], StartOf(frame, byproduct));
  }
  if (kernel.destination) {
    arithmetic.Store(values[kernel.value],
                     AddressOf(frame, data, kernel.dtype, *kernel.destination));
  }
  return values[kernel.value];
}

Value SpillArguments(Frame& frame, const Kernel& kernel, const KernelSignature& signature,
                     Value data) {
  jit::Values arguments;
  if (kernel.destination) {
    arguments.push_back(AddressOf(frame, data, kernel.dtype, *kernel.destination));
  }
  for (const Kernel::Byproduct& byproduct : kernel.byproducts)
    arguments.push_back(StartOf(frame, byproduct));
  for (const int step : signature.steps) {
    arguments.push_back(ArgumentFor(frame, kernel.steps[step], data));
  }
  for (const Dim& dim : signature.dims) arguments.push_back(frame.Evaluate(dim));
  return frame.arithmetic().SpillToSlots(std::move(arguments));
}

Value CallLoopNest(Frame& frame, const Kernel& kernel, Value data) {
  Unit& unit = frame.unit();
  jit::Builder& code = frame.code();
  const KernelSignature signature(kernel);
  const Schedule schedule = ScheduleOf(kernel, unit.target);
  Value& function = unit.kernels[signature.key];
  if (function == nullptr) function = EmitLoopNest(unit, kernel, signature, schedule);
  ++unit.compiled.launches;

  Value arguments = SpillArguments(frame, kernel, signature, data);
  if (schedule.shared_axis == Schedule::kNone) {
    return code.Call(function, {arguments, code.Int(0), code.Int(0)});
  }
  Value work = code.Int(std::lround(std::ldexp(schedule.cycles_per_point, kWorkFractionBits)));
  for (const Kernel::Axis& axis : kernel.axes)
    work = code.Multiply(work, frame.Evaluate(axis.extent));
  work = code.Binary(LLVMAShr, work, code.Int(kWorkFractionBits));
  const auto share = [&](auto service) {
    return CallService(code, service, frame.call(), function, arguments,
                       frame.Evaluate(kernel.axes[schedule.shared_axis].extent),
                       schedule.StepAlong(schedule.shared_axis), work);
  };
  if (schedule.panel_axis != Schedule::kNone) return share(GNOMON_SERVICE(ParallelBands));
  return kernel.destination ? share(GNOMON_SERVICE(ParallelFor))
                            : share(GNOMON_SERVICE(ParallelSum));
}

// Makes the kernel one for the case that no broadcast which is open stretches anything. Returns
// whether that is the case, or null if it has none.
Value AssumeNoStretch(Frame& frame, Kernel& kernel) {
  jit::Builder& code = frame.code();
  Value holds = nullptr;
  for (Step& step : kernel.steps) {
    for (Dim& stride : step.access.strides) {
      if (!IsOpenBroadcast(stride)) continue;
      Value is_one = code.Compare(LLVMIntEQ, frame.Evaluate(std::exchange(stride, 1)), code.Int(1));
      holds = holds == nullptr ? is_one : code.Binary(LLVMAnd, holds, is_one);
    }
  }
  return holds;
}

Value LaunchAsItIs(Frame& frame, Kernel kernel, Value data) {
  kernel.CollapseAxes();
  kernel.is_among_scalar_loops = frame.IsAmongScalarLoops();
  if (kernel.axes.empty() && !kernel.reduction) return ComputePoint(frame, kernel, data);
  Value result = CallLoopNest(frame, kernel, data);
  if (kernel.destination) return nullptr;
  return frame.arithmetic().Convert(result, kernel.result_dtype(), kernel.dtype);
}

}  // namespace

// Only a stride that is known to be one gives whole vectors.
Value Launch(Frame& frame, Kernel kernel, Value data) {
  Kernel likely = kernel;
  Value is_likely = AssumeNoStretch(frame, likely);
  if (is_likely == nullptr) return LaunchAsItIs(frame, std::move(kernel), data);
  const auto launch = [&](Kernel& version) {
    const bool has_result = !version.destination;
    Value result = LaunchAsItIs(frame, std::move(version), data);
    return has_result ? jit::Values{result} : jit::Values();
  };
  const jit::Values results =
      frame.code().If(is_likely, [&] { return launch(likely); }, [&] { return launch(kernel); });
  return results.empty() ? nullptr : results.front();
}

Value AddressOf(Frame& frame, Value data, DType dtype, const Access& access) {
  return frame.code().Advance(data, MemoryTypeOf(frame.unit().module, dtype),
                              frame.Evaluate(access.offset));
}

}  // namespace gnomon::native
