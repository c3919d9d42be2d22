#include "gnomon/backend/native/plan/schedule.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "gnomon/backend/native/plan/lowering.h"
#include "gnomon/runtime/parallel.h"

namespace gnomon::native {
namespace {

// What is assumed of a size that is not a constant.
constexpr double kTypicalExtent = 128;
constexpr int kMaxLanes = 32;
constexpr int kCacheLineBytes = 64;
// From beyond the first cache, as any array comes that is large enough for threads to matter.
constexpr int kBytesStreamedPerCycle = 16;
// Additions take a few cycles each, so this many independent ones keep a core busy.
constexpr int kMaxWays = 4;
// Unrolling stops at this many steps in a loop's body, to bound the time to compile.
constexpr int kMaxUnrolledSteps = 160;
constexpr int kMaxStepsInFlight = 24;
// Much of a shorter axis would fall to the masked end of the loop.
constexpr int kMinVectorsToDouble = 8;

DType OperandTypeOf(const Kernel& kernel, const Step& step) {
  return kernel.steps[step.inputs.back()].dtype;
}

class Scheduler {
 public:
  Scheduler(const Kernel& kernel, const Target& target)
      : kernel_(kernel), target_(target), rank_(static_cast<int>(kernel.axes.size())) {}

  Schedule Run() {
    ChooseVectorAxis();
    Unroll();
    DoubleLanes();
    Order();
    Panel();
    Share();
    return schedule_;
  }

 private:
  int DearestCost() const {
    int dearest = 1;
    for (const Step& step : kernel_.steps) {
      if (step.kind == Step::Kind::kMap)
        dearest = std::max(dearest, CostOf(step.formula, OperandTypeOf(kernel_, step)));
    }
    return dearest;
  }

  // On some processors one instruction on 64 bytes lowers the clock for a millisecond. That would
  // cost scalar loops a quarter of their speed, and gains nothing in a kernel that waits for
  // memory.
  int VectorBytes() const {
    const bool spares = kernel_.is_among_scalar_loops && DearestCost() == 1;
    return spares ? std::min(target_.vector_bytes, 32) : target_.vector_bytes;
  }

  // The widest float fills a register, as the math library needs. Wider integers take several, and
  // so do accumulators.
  int Lanes() const {
    int floats = 0;
    int others = 0;
    for (const Step& step : kernel_.steps) {
      const bool accumulates =
          kernel_.reduction && &step == &kernel_.steps.back() && step.kind == Step::Kind::kConvert;
      int& widest = IsFloat(step.dtype) && !accumulates ? floats : others;
      widest = std::max(widest, SizeOf(step.dtype));
    }
    return std::min(VectorBytes() / (floats > 0 ? floats : others), kMaxLanes);
  }

  double ExtentOf(int axis) const {
    const std::optional<int64_t> extent = kernel_.axes[axis].extent.AsConstant();
    return extent ? std::max<double>(*extent, 1) : kTypicalExtent;
  }

  static double CostOfAccess(const Access& access, int axis, int lanes, bool store) {
    if (lanes == 1 || access.strides[axis] == 0 || access.strides[axis] == 1) return 1;
    const int64_t stride = access.strides[axis].AsConstant().value_or(0);
    if (stride == -1) return 2;
    if (!store && stride > 0 && stride <= kMaxShuffledStride) return 2.0 * stride;
    // On many processors a gather is slower than the loads that it stands for.
    return (store ? 4.0 : 3.0) * lanes;
  }

  // The tiny axes that are unrolled if the vector lies along the given one.
  std::vector<bool> UnrolledBeside(int vector_axis) const {
    std::vector<bool> unrolled(rank_);
    int64_t copies = 1;
    for (int axis = rank_ - 1; axis >= 0 && !kernel_.ordered; --axis) {
      const int64_t extent = kernel_.axes[axis].extent.AsConstant().value_or(0);
      if (axis == vector_axis || extent < 1 || extent * copies > kTinyAxis) continue;
      if (std::ssize(kernel_.steps) * copies * extent > kMaxUnrolledSteps) break;
      unrolled[axis] = true;
      copies *= extent;
    }
    return unrolled;
  }

  std::vector<bool> StepsThatVaryAlong(int axis) const {
    std::vector<bool> varies;
    const auto input_varies = [&](int input) -> bool { return varies[input]; };
    for (const Step& step : kernel_.steps) {
      varies.push_back(step.has_access() ? step.access.strides[axis] != 0
                                         : std::ranges::any_of(step.inputs, input_varies));
    }
    return varies;
  }

  // For each step, how many points get its value from one evaluation: the unrolled copies that it
  // is the same in, and all the terms of a reduction if it can leave their loop.
  std::vector<double> SharersOfSteps(int vector_axis) const {
    const std::vector<bool> unrolled = UnrolledBeside(vector_axis);
    std::vector<double> sharers(kernel_.steps.size(), 1);
    std::vector<bool> is_hoisted(sharers.size(), kernel_.byproducts.empty());
    double terms = 1;
    for (int axis = 0; axis < rank_; ++axis) {
      if (!unrolled[axis] && !kernel_.axes[axis].reduced) continue;
      const std::vector<bool> varies = StepsThatVaryAlong(axis);
      for (size_t i = 0; i < sharers.size(); ++i) {
        if (unrolled[axis] && !varies[i]) sharers[i] *= ExtentOf(axis);
        if (!unrolled[axis] && varies[i]) is_hoisted[i] = false;
      }
      if (!unrolled[axis]) terms *= ExtentOf(axis);
    }
    for (size_t i = 0; i < sharers.size(); ++i) sharers[i] *= is_hoisted[i] ? terms : 1;
    return sharers;
  }

  double CostOfStep(const Step& step, int axis, int lanes) const {
    if (step.kind == Step::Kind::kLoad) return CostOfAccess(step.access, axis, lanes, false);
    return step.kind == Step::Kind::kMap ? CostOf(step.formula, OperandTypeOf(kernel_, step)) : 0;
  }

  // The cycles for each point, with so many lanes along the axis.
  double CostOfPoint(int axis, int lanes) const {
    double terms = 1;
    for (int i = 0; i < rank_; ++i) terms *= kernel_.axes[i].reduced ? ExtentOf(i) : 1;
    double cost = kernel_.reduction ? 1 : 0;
    const std::vector<double> sharers = SharersOfSteps(axis);
    for (size_t i = 0; i < sharers.size(); ++i)
      cost += CostOfStep(kernel_.steps[i], axis, lanes) / sharers[i];
    for (const Kernel::Byproduct& byproduct : kernel_.byproducts)
      cost += CostOfAccess(byproduct.access, axis, lanes, true);
    if (lanes == 1) return cost + 1 / terms;
    const double lanes_used = ExtentOf(axis) / std::ceil(ExtentOf(axis) / lanes);
    if (kernel_.axes[axis].reduced) return cost / lanes_used + std::log2(lanes) * 2 / terms;
    return (cost + CostOfAccess(*kernel_.destination, axis, lanes, true) / terms) / lanes_used;
  }

  void ChooseVectorAxis() {
    schedule_.cycles_per_point = CostOfPoint(Schedule::kNone, 1);
    if (!HasVectorForm(kernel_)) return;
    for (int axis = rank_ - 1; axis >= 0; --axis) {
      // A short axis takes a short vector.
      const auto needed = std::bit_ceil(static_cast<uint64_t>(ExtentOf(axis)));
      const int lanes = static_cast<int>(std::min<uint64_t>(Lanes(), needed));
      const double cost = CostOfPoint(axis, lanes);
      if (lanes == 1 || cost >= schedule_.cycles_per_point) continue;
      schedule_.cycles_per_point = cost;
      schedule_.vector_axis = axis;
      schedule_.lanes = lanes;
    }
  }

  void Unroll() {
    schedule_.unrolled = UnrolledBeside(schedule_.vector_axis);
    if (!kernel_.reduction || schedule_.lanes == 1) return;
    double steps = std::ssize(kernel_.steps);
    for (int axis = 0; axis < rank_; ++axis) steps *= schedule_.unrolled[axis] ? ExtentOf(axis) : 1;
    while (2 * schedule_.ways <= kMaxWays && 2 * schedule_.ways * steps <= kMaxStepsInFlight &&
           2 * schedule_.ways * schedule_.lanes <= ExtentOf(schedule_.vector_axis)) {
      schedule_.ways *= 2;
    }
  }

  // A long expression with a root or a quotient waits for itself, and the processor does not look
  // far enough ahead to start the next. A vector of two registers interleaves two of them, unless
  // it has to be passed to a function. AVX-512's vectors are that long already.
  void DoubleLanes() {
    const bool waits = DearestCost() == CostOf(ir::Formula::kDivide, kF64) &&
                       2 * std::ssize(kernel_.steps) > kMaxStepsInFlight;
    if (waits && !target_.has_mask_registers() && schedule_.lanes > 1 &&
        ExtentOf(schedule_.vector_axis) >= kMinVectorsToDouble * schedule_.lanes) {
      schedule_.lanes *= 2;
    }
  }

  void Order() {
    const auto place = [&](int axis) {
      (kernel_.axes[axis].reduced ? schedule_.reduced : schedule_.kept).push_back(axis);
    };
    for (int axis = 0; axis < rank_; ++axis) {
      if (axis != schedule_.vector_axis) place(axis);
    }
    if (schedule_.vector_axis != Schedule::kNone) place(schedule_.vector_axis);
  }

  // The partial results wait in the destination, so that has to be able to hold them.
  void Panel() {
    if (!kernel_.reduction || !kernel_.destination || kernel_.ordered || schedule_.reduced.empty())
      return;
    if (!IsFloat(kernel_.dtype) || !IsFloat(kernel_.result_dtype())) return;
    const int axis = schedule_.reduced.front();
    if (axis == schedule_.vector_axis || ExtentOf(axis) < 2 * Schedule::kPanelRows) return;
    bool walks_columns = false;
    for (const Step& step : kernel_.steps) {
      if (step.kind != Step::Kind::kLoad) continue;
      if (step.source == ir::kNoValue) return;
      const int64_t stride = step.access.strides[axis].AsConstant().value_or(kTypicalExtent);
      walks_columns |= stride * SizeOf(step.dtype) > kCacheLineBytes;
    }
    if (walks_columns && schedule_.reduced.size() == 1) schedule_.panel_axis = axis;
  }

  // Of the arrays that are as large as the loop.
  double BytesStreamed() const {
    const auto streams = [&](const Access& access) {
      for (int axis = 0; axis < rank_; ++axis) {
        if (access.strides[axis] == 0) return false;
      }
      return true;
    };
    double bytes = kernel_.destination && streams(*kernel_.destination) ? SizeOf(kernel_.dtype) : 0;
    for (const Kernel::Byproduct& kept : kernel_.byproducts)
      bytes += SizeOf(kernel_.steps[kept.value].dtype);
    for (const Step& step : kernel_.steps) {
      if (step.kind == Step::Kind::kLoad && streams(step.access)) bytes += SizeOf(step.dtype);
    }
    return bytes;
  }

  // Threads share the outermost loop if its iterations are independent, or are the terms of a sum.
  void Share() {
    schedule_.cycles_per_point =
        std::max(schedule_.cycles_per_point, BytesStreamed() / kBytesStreamedPerCycle);
    double work = schedule_.cycles_per_point;
    bool constant = true;
    for (int axis = 0; axis < rank_; ++axis) {
      work *= ExtentOf(axis);
      constant &= kernel_.axes[axis].extent.is_constant();
    }
    if (constant && work < runtime::kMinParallelWork) return;
    const bool is_total = !kernel_.destination && kernel_.reduction == ir::Reduction::Kind::kSum &&
                          kernel_.result_dtype() == kF64;
    if (kernel_.ordered && !kernel_.reduction) return;
    for (const int axis : is_total ? schedule_.reduced : schedule_.kept) {
      if (schedule_.unrolled[axis]) continue;
      schedule_.shared_axis = axis;
      return;
    }
  }

  const Kernel& kernel_;
  const Target& target_;
  const int rank_;
  Schedule schedule_;
};

}  // namespace

bool HasVectorForm(const Kernel& kernel) {
  const auto vectorizes = [&](const Step& step) {
    return IsMachineType(step.dtype) &&
           (step.kind != Step::Kind::kMap ||
            LoweringOf(step.formula, OperandTypeOf(kernel, step)) != Lowering::kKernel);
  };
  return !kernel.ordered && IsMachineType(kernel.dtype) &&
         std::ranges::all_of(kernel.steps, vectorizes);
}

Schedule ScheduleOf(const Kernel& kernel, const Target& target) {
  return Scheduler(kernel, target).Run();
}

}  // namespace gnomon::native
