// How each operation becomes code, and roughly what that costs.

#ifndef GNOMON_BACKEND_NATIVE_PLAN_LOWERING_H_
#define GNOMON_BACKEND_NATIVE_PLAN_LOWERING_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "gnomon/abstract/dim.h"
#include "gnomon/core/dtype.h"
#include "gnomon/ir/axis_map.h"
#include "gnomon/ir/elementwise.h"
#include "gnomon/ir/graph.h"

namespace gnomon::native {

// An axis of at most this constant size is unrolled.
inline constexpr int64_t kTinyAxis = 4;

enum class Lowering : uint8_t {
  kInstructions,
  kMathLibrary,  // SLEEF on vectors, and the C library on scalars.
  kKernel,       // A call of the formula's own kernel, one element at a time. It always works.
};

struct MathFunction {
  std::string_view name;      // In C.
  std::string_view accuracy;  // SLEEF's name for the variant.
};

// Whether the processor computes in this dtype. The others are only moved.
inline bool IsMachineType(DType dtype) { return dtype != kF16 && !IsComplex(dtype); }

Lowering LoweringOf(ir::Formula formula, DType operands);
MathFunction MathFunctionOf(ir::Formula formula);
// In cycles, for a scalar or for a whole vector.
int CostOf(ir::Formula formula, DType operands);

// For a `power` that is better done by multiplying, the number of factors.
std::optional<int> FactorsOf(const ir::Function& function, const ir::Node& node);
// For a `reduce` so short that it is a plain expression, the number of terms.
std::optional<int> TermsOf(const ir::Function& function, const ir::Node& node);
// For a `view`, or a `reshape` that only adds or drops axes of size one, the window that it opens.
std::optional<ir::AxisMap> WindowOf(const ir::Function& function, const ir::Node& node);
// Whether this is the step of a broadcast that is decided at run time. It is nearly always one.
bool IsOpenBroadcast(const Dim& step);
// Whether a window is all of an array but for a thin rim, as that of a stencil is.
bool IsInterior(const ir::AxisMap& window, const Shape& layout);
// Whether a `matmul` goes to BLAS. If not, it is a generated loop, into which its operands fuse.
bool UsesBlas(const ir::Function& function, const ir::Node& node);

}  // namespace gnomon::native

#endif  // GNOMON_BACKEND_NATIVE_PLAN_LOWERING_H_
