#include "gnomon/backend/native/plan/lowering.h"

#include <algorithm>
#include <vector>

#include "gnomon/runtime/blas.h"

namespace gnomon::native {
namespace {

using enum ir::Formula;

// Up to this many multiplications, a generated loop ends before BLAS has begun.
constexpr int64_t kMaxGeneratedProduct = 512;

struct MathRow {
  ir::Formula formula;
  MathFunction function;
};

// "u10" is within 1.0 units in the last place. SLEEF's sinh, cosh, asinh, acosh and fmod are left
// out, since they overflow where C's do not.
constexpr MathRow kMathFunctions[] = {
    {kPower, {"pow", "u10"}},   {kCbrt, {"cbrt", "u10"}},   {kHypot, {"hypot", "u05"}},
    {kExp, {"exp", "u10"}},     {kExp2, {"exp2", "u10"}},   {kExpm1, {"expm1", "u10"}},
    {kLog, {"log", "u10"}},     {kLog2, {"log2", "u10"}},   {kLog10, {"log10", "u10"}},
    {kLog1p, {"log1p", "u10"}}, {kSin, {"sin", "u10"}},     {kCos, {"cos", "u10"}},
    {kTan, {"tan", "u10"}},     {kAsin, {"asin", "u10"}},   {kAcos, {"acos", "u10"}},
    {kAtan, {"atan", "u10"}},   {kAtan2, {"atan2", "u10"}}, {kTanh, {"tanh", "u35"}},
    {kAtanh, {"atanh", "u10"}}, {kErf, {"erf", "u10"}},     {kErfc, {"erfc", "u15"}},
};

constexpr ir::Formula kInstructionFormulas[] = {
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kScale,
    kNegate,
    kAbs,
    kSign,
    kMaximum,
    kMinimum,
    kCopySign,
    kEqual,
    kNotEqual,
    kLess,
    kLessEqual,
    kAnd,
    kOr,
    kXor,
    kNot,
    kShiftLeft,
    kShiftRight,
    kAddOverflows,
    kSubtractOverflows,
    kMultiplyOverflows,
    kFloor,
    kCeil,
    kTrunc,
    kRint,
    kSqrt,
};

bool IsDivision(ir::Formula formula) {
  return formula == kFloorDivide || formula == kModulo || formula == kFmod;
}

// The number of elements, if it is a constant no greater than `limit`.
std::optional<int64_t> SmallProduct(const Shape& sizes, int64_t limit) {
  int64_t product = 1;
  for (const Dim& size : sizes) {
    if (!size.is_constant() || size.offset() < 0 || size.offset() > limit) return std::nullopt;
    product *= size.offset();
    if (product > limit) return std::nullopt;
  }
  return product;
}

}  // namespace

Lowering LoweringOf(ir::Formula formula, DType operands) {
  if (formula == kSelect || formula == kStopGradient) return Lowering::kInstructions;
  if (!IsMachineType(operands)) return Lowering::kKernel;
  if (std::ranges::count(kInstructionFormulas, formula) > 0) return Lowering::kInstructions;
  if (IsInteger(operands)) return IsDivision(formula) ? Lowering::kInstructions : Lowering::kKernel;
  return MathFunctionOf(formula).name.empty() ? Lowering::kKernel : Lowering::kMathLibrary;
}

MathFunction MathFunctionOf(ir::Formula formula) {
  const auto* row = std::ranges::find(kMathFunctions, formula, &MathRow::formula);
  return row == std::end(kMathFunctions) ? MathFunction() : row->function;
}

int CostOf(ir::Formula formula, DType operands) {
  if (LoweringOf(formula, operands) != Lowering::kInstructions || IsDivision(formula)) return 30;
  return formula == kDivide || formula == kSqrt ? 8 : 1;
}

// Squares round as `pow` does. Higher powers of floats may differ from it in the last bit, which
// the elements of an array may anyway.
std::optional<int> FactorsOf(const ir::Function& function, const ir::Node& node) {
  if (node.op != ir::Op::kElementwise || node.get<ir::Formula>() != kPower) return std::nullopt;
  const Number* exponent = function.ConstantOf(node.operands[1]);
  if (exponent == nullptr || !IsMachineType(exponent->dtype())) return std::nullopt;
  const bool exact = IsFloat(exponent->dtype()) && function.TypeOf(node.result()).is_scalar();
  for (int factors = 1; factors <= (exact ? 2 : 4); ++factors) {
    if (exponent->AsDouble() == factors) return factors;
  }
  return std::nullopt;
}

std::optional<int> TermsOf(const ir::Function& function, const ir::Node& node) {
  using enum ir::Reduction::Kind;
  if (node.op != ir::Op::kReduce) return std::nullopt;
  const auto& [kind, axes] = node.get<ir::Reduction>();
  const ir::Type& type = function.TypeOf(node.operands[0]);
  if (kind == kArgMax || kind == kArgMin || type.dtype() == kF16) return std::nullopt;
  Shape sizes;
  for (const int axis : axes) sizes.push_back(type.shape()[axis]);
  const int64_t terms = SmallProduct(sizes, kTinyAxis).value_or(0);
  return terms == 0 ? std::nullopt : std::optional<int>(terms);
}

std::optional<ir::AxisMap> WindowOf(const ir::Function& function, const ir::Node& node) {
  if (node.op == ir::Op::kView) return node.get<ir::AxisMap>();
  if (node.op != ir::Op::kReshape) return std::nullopt;
  const Shape& from = function.TypeOf(node.operands[0]).shape();
  const Shape& to = function.TypeOf(node.result()).shape();
  ir::AxisMap window{.sizes = to, .indices = std::vector<ir::AxisMap::Index>(from.size())};
  if (from.empty() || to.empty()) return window;
  int next = 0;
  const auto skip_ones = [&] {
    while (next < std::ssize(to) && to[next] == 1) ++next;
  };
  for (size_t axis = 0; axis < from.size(); ++axis) {
    if (from[axis] == 1) continue;
    skip_ones();
    if (next == std::ssize(to) || to[next] != from[axis]) return std::nullopt;
    window.indices[axis] = {0, next++, 1};
  }
  skip_ones();
  return next == std::ssize(to) ? std::optional(window) : std::nullopt;
}

bool IsOpenBroadcast(const Dim& step) {
  const auto is_capped_at_one = [](const auto& atom) {
    return atom->kind == Dim::Atom::Kind::kMin && (atom->left == 1 || atom->right == 1);
  };
  return step.terms().size() == 1 && step.offset() == 0 && step.terms()[0].coefficient == 1 &&
         std::ranges::all_of(step.terms()[0].factors, is_capped_at_one);
}

bool IsInterior(const ir::AxisMap& window, const Shape& layout) {
  constexpr int64_t kMaxRim = 8;
  if (layout.empty() || window.sizes.size() != layout.size()) return false;
  for (int axis = 0; axis < std::ssize(layout); ++axis) {
    const ir::AxisMap::Index& index = window.indices[axis];
    // A slice of an axis that may be too short has a size such as `max(N - 2, 0)`.
    const Dim& size = window.sizes[axis];
    bool is_close = false;
    for (int64_t rim = 0; rim <= kMaxRim && !is_close; ++rim) {
      const Dim inner = layout[axis] - rim;
      is_close = (size == inner || size == Max(inner, 0)) && size.AsConstant().value_or(rim) >= rim;
    }
    if (index.axis != axis || index.step != 1 || !is_close) return false;
  }
  return true;
}

bool UsesBlas(const ir::Function& function, const ir::Node& node) {
  const ir::Type& result = function.TypeOf(node.result());
  if (!runtime::Blas::Supports(result.dtype())) return false;
  if (IsComplex(result.dtype())) return true;
  const Dim& rows = result.shape().end()[-2];
  const Dim& columns = result.shape().back();
  const Dim& inner = function.TypeOf(node.operands[0]).shape().back();
  const bool is_dot_or_outer = (rows == 1 && columns == 1) || inner == 1;
  return !is_dot_or_outer && !SmallProduct({rows, columns, inner}, kMaxGeneratedProduct);
}

}  // namespace gnomon::native
