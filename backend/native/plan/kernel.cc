#include "gnomon/backend/native/plan/kernel.h"

#include <algorithm>
#include <limits>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/core/element.h"

namespace gnomon::native {
namespace {

using Kind = ir::Reduction::Kind;

std::vector<Access*> AccessesOf(Kernel& kernel) {
  std::vector<Access*> accesses;
  if (kernel.destination) accesses.push_back(&*kernel.destination);
  for (Kernel::Byproduct& byproduct : kernel.byproducts) accesses.push_back(&byproduct.access);
  for (Step& step : kernel.steps) {
    if (step.has_access()) accesses.push_back(&step.access);
  }
  return accesses;
}

}  // namespace

Access Access::Of(const Shape& layout, const ir::AxisMap& window) {
  Access access{.strides = std::vector<Dim>(window.sizes.size())};
  Dim stride = 1;
  for (size_t axis = layout.size(); axis-- > 0; stride = stride * layout[axis]) {
    const auto& [start, follows, step] = window.indices[axis];
    access.offset = access.offset + start * stride;
    if (follows != ir::AxisMap::kFixed) {
      access.strides[follows] = access.strides[follows] + step * stride;
    }
  }
  return access;
}

bool Kernel::ReadsBesideDestination(ir::ValueId base) const {
  return std::ranges::any_of(steps, [&](const Step& step) {
    return step.kind == Step::Kind::kLoad && step.source == base &&
           (ordered || step.access != destination);
  });
}

void Kernel::Absorb(Kernel earlier, ir::ValueId array) {
  byproducts = std::move(earlier.byproducts);
  byproducts.push_back({array, earlier.value, *std::move(earlier.destination)});
  std::vector<int> moved_to;
  for (Step& step : std::exchange(steps, std::move(earlier.steps))) {
    for (int& input : step.inputs) input = moved_to[input];
    if (const auto made = std::ranges::find(byproducts, step.source, &Byproduct::array);
        made != byproducts.end()) {
      moved_to.push_back(made->value);
      continue;
    }
    moved_to.push_back(static_cast<int>(std::ranges::find(steps, step) - steps.begin()));
    if (moved_to.back() == std::ssize(steps)) steps.push_back(std::move(step));
  }
  value = moved_to[value];
  if (position >= 0) position = moved_to[position];
}

void Kernel::CollapseAxes() {
  const std::vector<Access*> accesses = AccessesOf(*this);
  const auto drop = [&](int axis) {
    axes.erase(axes.begin() + axis);
    for (Access* access : accesses) access->strides.erase(access->strides.begin() + axis);
  };
  for (int axis = static_cast<int>(axes.size()) - 1; axis >= 0; --axis) {
    if (axes[axis].extent == 1) drop(axis);
  }
  Dim span;  // The extent of the axis to the right, spelled as the strides spell it.
  for (int axis = static_cast<int>(axes.size()) - 1; axis >= 0; --axis) {
    const Axis outer = axes[axis];
    const auto continues = [&](const Access* access) {
      return access->strides[axis] == access->strides[axis + 1] * span;
    };
    if (axis + 1 == std::ssize(axes) || axes[axis + 1].reduced != outer.reduced ||
        !std::ranges::all_of(accesses, continues)) {
      span = outer.extent;
      continue;
    }
    // Two negative extents must not make a positive one.
    Dim& inner = axes[axis + 1].extent;
    inner = inner.is_constant() ? Max(inner, 0) * outer.extent : inner * Max(outer.extent, 0);
    span = span * outer.extent;
    drop(axis);
  }
}

KernelSignature::KernelSignature(const Kernel& kernel) {
  const auto add_dim = [&](const Dim& dim) {
    if (dim.is_constant()) return absl::StrAppend(&key, " ", dim.offset());
    const auto found = std::ranges::find(dims, dim);
    absl::StrAppend(&key, " $", found - dims.begin());
    if (found == dims.end()) dims.push_back(dim);
  };
  absl::StrAppend(&key, NameOf(kernel.dtype), " ", kernel.value, " ", kernel.position, " ",
                  kernel.reduction ? static_cast<int>(*kernel.reduction) : -1,
                  kernel.ordered ? " ordered" : "", kernel.is_among_scalar_loops ? " once" : "");
  for (const auto& [extent, reduced] : kernel.axes) {
    key += reduced ? " reduce" : " for";
    add_dim(extent);
  }
  if (kernel.destination) {
    key += " store";
    std::ranges::for_each(kernel.destination->strides, add_dim);
  }
  for (const Kernel::Byproduct& byproduct : kernel.byproducts) {
    absl::StrAppend(&key, " keep ", byproduct.value, ":");
    std::ranges::for_each(byproduct.access.strides, add_dim);
  }
  for (int i = 0; i < std::ssize(kernel.steps); ++i) {
    const Step& step = kernel.steps[i];
    absl::StrAppend(&key, "\n", static_cast<int>(step.kind), " ", NameOf(step.dtype), " ",
                    static_cast<int>(step.formula), " (", absl::StrJoin(step.inputs, " "), ")",
                    step.constant.bytes());
    if (step.kind == Step::Kind::kPosition) add_dim(step.access.offset);
    if (step.kind == Step::Kind::kLoad || step.kind == Step::Kind::kScalar) steps.push_back(i);
    std::ranges::for_each(step.access.strides, add_dim);
  }
}

ir::Formula CombinerOf(Kind kind) {
  if (kind == Kind::kSum) return ir::Formula::kAdd;
  if (kind == Kind::kProduct) return ir::Formula::kMultiply;
  return kind == Kind::kMax || kind == Kind::kArgMax ? ir::Formula::kMaximum
                                                     : ir::Formula::kMinimum;
}

Number IdentityOf(Kind kind, DType dtype) {
  if (kind == Kind::kSum || kind == Kind::kProduct) {
    return Number::Of(kind == Kind::kProduct).ConvertTo(dtype);
  }
  const bool lowest = CombinerOf(kind) == ir::Formula::kMaximum;
  return VisitDType(dtype, [&]<typename T>(T) {
    if constexpr (std::is_integral_v<T>) {
      return Number::Of(lowest ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max());
    } else {
      constexpr double kInfinity = std::numeric_limits<double>::infinity();
      return Number::Of(lowest ? -kInfinity : kInfinity).ConvertTo(dtype);
    }
  });
}

}  // namespace gnomon::native
