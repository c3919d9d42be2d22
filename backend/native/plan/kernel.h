// The loop IR: one nest of loops that evaluates one expression at each of its points.

#ifndef GNOMON_BACKEND_NATIVE_PLAN_KERNEL_H_
#define GNOMON_BACKEND_NATIVE_PLAN_KERNEL_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gnomon/abstract/dim.h"
#include "gnomon/core/dtype.h"
#include "gnomon/core/number.h"
#include "gnomon/ir/axis_map.h"
#include "gnomon/ir/elementwise.h"
#include "gnomon/ir/graph.h"

namespace gnomon::native {

// A position in an array, in elements: the offset, plus each loop counter times its stride.
struct Access {
  Dim offset;
  std::vector<Dim> strides;

  // Where the elements of a window on a dense array lie.
  static Access Of(const Shape& layout, const ir::AxisMap& window);

  friend bool operator==(const Access&, const Access&) = default;
};

// One operation of the expression. Its inputs are earlier steps.
struct Step {
  enum class Kind : uint8_t {
    kConstant,
    kScalar,    // The value of `source`.
    kPosition,  // The position that `access` gives, as an i64.
    kLoad,      // The element at `access` in `source`, or else in the destination.
    kMap,
    kConvert,
  };

  Kind kind;
  DType dtype;
  Number constant;
  ir::ValueId source = ir::kNoValue;
  Access access;
  ir::Formula formula{};
  std::vector<int> inputs;

  bool has_access() const { return kind == Kind::kPosition || kind == Kind::kLoad; }
  friend bool operator==(const Step&, const Step&) = default;
};

struct Kernel {
  struct Axis {
    Dim extent;  // A negative one counts as zero.
    bool reduced = false;
  };

  // One more array that gets an element at every point.
  struct Byproduct {
    ir::ValueId array;
    int value;
    Access access;
  };

  std::vector<Axis> axes;
  std::vector<Step> steps;
  int value = 0;      // The step that is stored or reduced. A reduction accumulates in its dtype.
  int position = -1;  // The step that an `arg` reduction reports.
  std::optional<ir::Reduction::Kind> reduction;
  DType dtype = kBool;  // Of what is stored.
  // Without one, the result is a scalar, which the kernel returns.
  std::optional<Access> destination;
  std::vector<Byproduct> byproducts;
  bool ordered = false;                // The points must be visited one at a time, in C order.
  bool is_among_scalar_loops = false;  // It runs once, before or after them.

  // Before it is converted to `dtype`.
  DType result_dtype() const { return steps[position >= 0 ? position : value].dtype; }
  // Whether it reads an element of `base`, its destination, other than the one that it is storing.
  bool ReadsBesideDestination(ir::ValueId base) const;
  // Takes over a kernel that fills `array` over the same axes. What this one loaded from the arrays
  // of that one, which must be at the current point, it now computes.
  void Absorb(Kernel earlier, ir::ValueId array);
  // Drops axes of size one, and merges neighbours that every access walks as one.
  void CollapseAxes();
};

// What a kernel is passed, in this order: the addresses of the destination and the byproducts, the
// address or the value for each step that loads or is a scalar, and each size or stride that is not
// a constant.
struct KernelSignature {
  explicit KernelSignature(const Kernel& kernel);

  std::vector<int> steps;
  std::vector<Dim> dims;
  // The kernel with its arguments left out. Kernels that are equal in this share their code.
  std::string key;
};

ir::Formula CombinerOf(ir::Reduction::Kind kind);
// The element that changes no result of the reduction.
Number IdentityOf(ir::Reduction::Kind kind, DType dtype);

}  // namespace gnomon::native

#endif  // GNOMON_BACKEND_NATIVE_PLAN_KERNEL_H_
