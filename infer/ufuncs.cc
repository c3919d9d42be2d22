#include "gnomon/infer/ufuncs.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gnomon/infer/broadcast.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using graph::Operator;
using ir::Formula;

// The formula and the dtype that NumPy computes in.
struct Signature {
  Formula formula;
  DType dtype;
};

// The narrowest float that each of these integers fits, which their common dtype may not.
DType FloatFor(const Context& c, std::span<const Term> operands, DType common) {
  DType narrowest = kF16;
  for (const Term& operand : operands)
    narrowest = Promote(narrowest, IsPythonNumber(operand) ? common : DTypeOf(c, operand));
  return narrowest;
}

std::optional<Signature> Resolve(const Context& c, Formula formula, std::span<const Term> operands,
                                 DType dtype) {
  if (dtype == kBool) {
    if (formula == Formula::kAdd) return Signature{Formula::kOr, kBool};
    if (formula == Formula::kMultiply) return Signature{Formula::kAnd, kBool};
    if (formula == Formula::kAbs) return Signature{Formula::kStopGradient, kBool};
    if (formula == Formula::kSubtract || formula == Formula::kNegate || formula == Formula::kSign)
      return std::nullopt;
  }
  if (formula == Formula::kDivide && !IsInexact(dtype)) return Signature{formula, kF64};
  for (const DType candidate : {dtype, Promote(dtype, kI8), FloatFor(c, operands, dtype)}) {
    if (ir::DefinitionOf(formula).ResultFor(candidate)) return Signature{formula, candidate};
  }
  return std::nullopt;
}

bool IsComparison(Formula formula) {
  return formula >= Formula::kEqual && formula <= Formula::kLessEqual;
}

// No dtype holds both a u64 and a negative number, so the sign is looked at first.
Term CompareWithU64(Context& c, Formula formula, Terms operands, int signed_side) {
  const Term original = operands[signed_side];
  operands[signed_side] = NewResult(c, c.builder().Convert(Read(c, original), kU64));
  GNOMON_LET(compared, Ufunc(c, formula, operands));
  const bool if_negative =
      formula == Formula::kNotEqual || (formula != Formula::kEqual && signed_side == 0);
  return Ufunc(c, Formula::kSelect,
               {Ufunc(c, Formula::kLess, {original, Int{0}}), Bool(if_negative), compared});
}

// The operator, if there is one.
std::string_view ShownNameOf(Formula formula) {
  for (const Operator operation :
       {Operator::kSubtract, Operator::kFloorDivide, Operator::kModulo, Operator::kShiftLeft,
        Operator::kShiftRight, Operator::kBitAnd, Operator::kBitOr, Operator::kBitXor,
        Operator::kNegate, Operator::kInvert}) {
    if (FormulaFor(operation)->formula == formula) return SpellingOf(operation);
  }
  return ir::DefinitionOf(formula).name;
}

std::string_view AdviceFor(Formula formula, DType dtype) {
  if (formula == Formula::kAnd || formula == Formula::kOr)
    return "\nit binds more tightly than a comparison, so comparisons beside it need parentheses";
  if (formula == Formula::kXor) return "\na power is written `**`";
  if (dtype != kBool || formula == Formula::kSign) return "";
  return formula == Formula::kNegate ? "\n`~` inverts booleans" : "\n`^` compares booleans";
}

// For a formula that has no kernel for the dtype.
Term WithoutKernel(Context& c, Formula formula, const Terms& operands, DType dtype) {
  using enum Formula;
  constexpr Formula kSpelledOut[] = {kSign, kMaximum, kMinimum, kLess, kLessEqual,
                                     kRint, kExp2,    kExpm1,   kLog2, kLog1p};
  const std::string_view name = ir::DefinitionOf(formula).name;
  if (IsComplex(dtype) && std::ranges::count(kSpelledOut, formula) > 0)
    return CallLibrary(c, "numpy._complex_formulas", name, operands);
  if (IsComplex(dtype) && formula >= kErf)
    return Unsupported(c, absl::StrCat("`", name, "` of complex numbers"));
  return Fail(
      c, Code::kTypeMismatch,
      {absl::StrCat("`", ShownNameOf(formula), "` does not take {}", AdviceFor(formula, dtype)),
       {Atom(dtype)}});
}

// NumPy takes an array to the power 0.5 by `sqrt`, which differs at minus infinity and minus zero.
bool IsSquareRoot(const Context& c, Formula formula, const Terms& operands, DType dtype) {
  if (formula != Formula::kPower || !operands[0].Is<Array>()) return false;
  const auto* exponent = operands[1].As<Scalar>();
  return exponent != nullptr && exponent->constant == Number::Of(0.5) &&
         DTypeOf(c, operands[0]) == dtype;
}

Layout CommonLayout(const Context& c, const Terms& operands, int rank) {
  std::optional<Layout> common;
  for (const Term& operand : operands) {
    const auto* array = operand.As<Array>();
    if (array == nullptr || std::ranges::count(array->shape(), 1) + 1 >= array->rank()) continue;
    const Layout own = LayoutOf(c[array->buffer], *array);
    if ((common && *common != own) || (array->rank() != rank && !own.is_c_order()))
      return Layout::Unknown();
    common = own;
  }
  return common.value_or(Layout());
}

ValueId ReadBroadcast(Context& c, const Term& operand, DType dtype, const Shape& shape) {
  const ValueId value = ReadAs(c, operand, dtype);
  if (value == ir::kNoValue || c.function.TypeOf(value).is_scalar()) return value;
  return c.builder().View(value, BroadcastWindow(c, ShapeOf(operand), shape));
}

// `shape` is that of the result: with no elements, nothing fails.
bool RequireNaturalExponent(Context& c, const Term& exponent, const Shape& shape) {
  const Phrase phrase{"an integer array cannot be raised to a negative power"};
  if (KindOf(DTypeOf(c, exponent)) != DTypeKind::kSigned) return true;
  if (const auto* integer = exponent.As<Int>()) {
    if (c.state.facts.Proves(AtLeast(integer->value, 0))) return true;
    if (shape.empty()) return Require(c, AtLeast(integer->value, 0), Code::kBadValue, phrase);
    if (c.state.facts.Proves(Below(integer->value, 0)))
      return Require(c, Equal(Product(shape), 0), Code::kBadValue, phrase);
  }
  const ir::Builder b = c.builder();
  const ValueId negative =
      b.Map(Formula::kLess, {Read(c, exponent), b.Constant(DTypeOf(c, exponent), 0)});
  const ValueId none = b.Map(Formula::kEqual, {b.SumAll(b.Convert(negative, kI64)), b.Int(0)});
  const ValueId fits =
      shape.empty() ? none : b.Map(Formula::kOr, {none, b.Test(Equal(Product(shape), 0))});
  return Require(c, ToPythonNumber(c, fits), Code::kBadValue, phrase);
}

// An operand of a product as a stack of matrices with the given leading sizes.
ValueId AsMatrices(Context& c, const Term& operand, DType dtype, const Shape& batch,
                   int vector_axis) {
  const ir::Builder b = c.builder();
  ValueId value = b.Convert(Read(c, operand), dtype);
  Shape shape = ShapeOf(operand);
  if (shape.size() == 1) {
    shape.insert(shape.begin() + (1 - vector_axis), 1);
    value = b.View(value, {.sizes = shape, .indices = {{0, vector_axis, 1}}});
  }
  Shape stacked = batch;
  stacked.insert(stacked.end(), shape.end() - 2, shape.end());
  return b.View(value, BroadcastWindow(c, shape, stacked));
}

Shape LeadingSizes(const Shape& shape) {
  return {shape.begin(), shape.end() - std::min<ptrdiff_t>(2, std::ssize(shape))};
}

Phrase ExplainProduct(Context& c, const Term& left, const Term& right, const Dim& inner,
                      const Dim& outer) {
  const auto name = [&](size_t side, const char* otherwise) {
    const bool is_named =
        c.site.operands.size() == 2 && c.site.operands[side].first.source &&
        c.site.operands[side].first.text().size() <= 24 &&
        Unwrapped(c, c.site.operands[side].second).IsSameAs(side == 0 ? left : right);
    return is_named ? absl::StrCat("`", Escape(c.site.operands[side].first.text()), "`")
                    : otherwise;
  };
  const bool is_vector = ShapeOf(right).size() == 1;
  return {absl::StrCat("cannot multiply {} by {}\nthe last axis of ", name(0, "the first"),
                       " is {}, but the ", is_vector ? "length" : "second-last axis", " of ",
                       name(1, "the second"), " is {}"),
          {left, right, Int{inner}, Int{outer}}};
}

}  // namespace

std::optional<OperatorFormula> FormulaFor(Operator operation) {
  // clang-format off
  switch (operation) {
    case Operator::kAdd: return {{Formula::kAdd}};
    case Operator::kSubtract: return {{Formula::kSubtract}};
    case Operator::kMultiply: return {{Formula::kMultiply}};
    case Operator::kDivide: return {{Formula::kDivide}};
    case Operator::kFloorDivide: return {{Formula::kFloorDivide}};
    case Operator::kModulo: return {{Formula::kModulo}};
    case Operator::kPower: return {{Formula::kPower}};
    case Operator::kShiftLeft: return {{Formula::kShiftLeft}};
    case Operator::kShiftRight: return {{Formula::kShiftRight}};
    case Operator::kBitAnd: return {{Formula::kAnd}};
    case Operator::kBitOr: return {{Formula::kOr}};
    case Operator::kBitXor: return {{Formula::kXor}};
    case Operator::kEqual: return {{Formula::kEqual}};
    case Operator::kNotEqual: return {{Formula::kNotEqual}};
    case Operator::kLess: return {{Formula::kLess}};
    case Operator::kLessEqual: return {{Formula::kLessEqual}};
    case Operator::kGreater: return {{Formula::kLess, true}};
    case Operator::kGreaterEqual: return {{Formula::kLessEqual, true}};
    case Operator::kNegate: return {{Formula::kNegate}};
    case Operator::kInvert: return {{Formula::kNot}};
    default: return std::nullopt;
  }
  // clang-format on
}

DType ResultType(const Context& c, std::span<const Term> operands) {
  std::optional<DType> strong;
  DType weak = kBool;
  for (const Term& operand : operands) {
    const DType dtype = operand.Is<DType>() ? *operand.As<DType>() : DTypeOf(c, operand);
    if (IsPythonNumber(operand)) {
      weak = Promote(weak, dtype);
    } else {
      strong = Promote(strong.value_or(dtype), dtype);
    }
  }
  return strong ? PromoteWeak(*strong, weak) : weak;
}

ValueId ReadAs(Context& c, const Term& operand, DType dtype) {
  if (const auto* integer = operand.As<Int>();
      integer != nullptr && IsInteger(dtype) && dtype != kI64) {
    const Phrase phrase{"the Python integer {} is out of range for {}", {operand, Atom(dtype)}};
    const auto [lowest, highest] = RangeOf(dtype);
    if (!Require(c, AtLeast(integer->value, lowest), Code::kOverflow, phrase) ||
        (dtype != kU64 && !Require(c, AtMost(integer->value, highest), Code::kOverflow, phrase))) {
      return ir::kNoValue;
    }
  }
  return c.builder().Convert(Read(c, operand), dtype);
}

Term Ufunc(Context& c, Formula formula, const Terms& operands) {
  const std::span<const Term> values =
      std::span(operands).subspan(formula == Formula::kSelect ? 1 : 0);
  DType common = ResultType(c, values);
  if (IsComparison(formula) &&
      std::ranges::none_of(values, [&](const Term& v) { return IsInexact(DTypeOf(c, v)); })) {
    for (const int side : {0, 1}) {
      if (DTypeOf(c, values[1 - side]) == kU64 &&
          KindOf(DTypeOf(c, values[side])) == DTypeKind::kSigned)
        return CompareWithU64(c, formula, operands, side);
    }
    // A Python `int` compares by its value, whether or not it fits.
    if (common != kU64 && common != kBool && std::ranges::any_of(values, IsPythonNumber)) {
      const std::optional<int64_t> constant =
          ConstantInt(IsPythonNumber(values[0]) ? values[0] : values[1]);
      if (!constant || *constant < RangeOf(common).lowest || *constant > RangeOf(common).highest)
        common = kI64;
    }
  }
  if (IsSquareRoot(c, formula, operands, common)) return Ufunc(c, Formula::kSqrt, {operands[0]});
  const std::optional<Signature> signature = Resolve(c, formula, values, common);
  if (!signature) return WithoutKernel(c, formula, operands, common);

  Shape shape = ShapeOf(operands[0]);
  for (size_t i = 1; i < operands.size(); ++i) {
    const Term& other = i == 2 && operands[1].Is<Array>() ? operands[1] : operands[0];
    std::optional<Shape> wider = BroadcastShapes(
        c, shape, ShapeOf(operands[i]), {"cannot broadcast {} with {}", {other, operands[i]}});
    if (!wider) return {};
    shape = *std::move(wider);
  }
  if (formula == Formula::kPower && IsInteger(signature->dtype) &&
      !RequireNaturalExponent(c, operands[1], shape))
    return {};
  std::vector<ValueId> inputs;
  for (const Term& operand : operands) {
    inputs.push_back(
        ReadBroadcast(c, operand, &operand < values.data() ? kBool : signature->dtype, shape));
    if (inputs.back() == ir::kNoValue) return {};
  }
  const ValueId result = c.builder().Map(signature->formula, std::move(inputs));
  return NewResult(c, result, CommonLayout(c, operands, std::ssize(shape)));
}

Term MatMul(Context& c, const Term& left, const Term& right) {
  const Shape a = ShapeOf(left);
  const Shape b = ShapeOf(right);
  if (a.empty() || b.empty()) {
    return Fail(
        c, Code::kShapeMismatch,
        {"cannot multiply {} by {}\n`@` needs an axis on each side; `*` scales", {left, right}});
  }
  const Dim& outer = b.size() == 1 ? b[0] : b.end()[-2];
  if (a.back() != outer && !Require(c, Equal(a.back(), outer), Code::kShapeMismatch,
                                    ExplainProduct(c, left, right, a.back(), outer))) {
    return {};
  }
  const std::optional<Shape> batch =
      BroadcastShapes(c, LeadingSizes(a), LeadingSizes(b),
                      {"cannot multiply {} by {}: their leading axes differ", {left, right}});
  if (!batch) return {};
  Shape shape = *batch;
  if (a.size() > 1) shape.push_back(a.end()[-2]);
  if (b.size() > 1) shape.push_back(b.back());

  const ir::Builder builder = c.builder();
  const DType result = Promote(DTypeOf(c, left), DTypeOf(c, right));
  const DType dtype = result == kBool ? kI64 : result;
  ValueId product = ir::kNoValue;
  if (a.size() == 1 && b.size() == 1) {
    product =
        builder.SumAll(builder.Map(Formula::kMultiply, {builder.Convert(Read(c, left), dtype),
                                                        builder.Convert(Read(c, right), dtype)}));
  } else if (a.size() > 2 && b.size() <= 2) {
    // One tall product in place of a stack of them, and no sum over the stack in the gradient.
    const Shape tall = {Product(std::span(a).first(a.size() - 1)), a.back()};
    product = builder.MatMul(builder.Reshape(builder.Convert(Read(c, left), dtype), tall),
                             AsMatrices(c, right, dtype, {}, 0));
  } else {
    const ValueId x = AsMatrices(c, left, dtype, *batch, 1);
    product = builder.MatMul(x, AsMatrices(c, right, dtype, *batch, 0));
  }
  return NewResult(c, builder.Convert(builder.Reshape(product, shape), result));
}

bool AssignToArray(Context& c, const Array& target, const Term& value) {
  const DType dtype = ElementsSeenBy(c[target.buffer], target).dtype;
  if (IsPythonNumber(value) && IsComplex(DTypeOf(c, value)) && !IsComplex(dtype) &&
      dtype != kBool) {
    return static_cast<bool>(
        Fail(c, Code::kTypeMismatch, {"a complex number cannot be stored in {}", {target}}));
  }
  const Phrase heading{"cannot store {} into {}", {value, target}};
  Shape shape = ShapeOf(value);
  const bool had_axes = !shape.empty();
  while (shape.size() > target.shape().size()) {
    if (!Require(c, Equal(shape.front(), 1), Code::kShapeMismatch, heading)) return false;
    shape.erase(shape.begin());
  }
  if (!RequireBroadcast(c, shape, target.shape(), heading)) return false;
  ValueId elements = ReadAs(c, value, dtype);
  if (elements == ir::kNoValue) return false;
  if (had_axes) elements = c.builder().Reshape(elements, shape);
  if (!shape.empty())
    elements = c.builder().View(elements, BroadcastWindow(c, shape, target.shape()));
  return Write(c, target, elements);
}

bool StoreResult(Context& c, const Array& target, const Term& result) {
  const DType dtype = ElementsSeenBy(c[target.buffer], target).dtype;
  if (KindOf(DTypeOf(c, result)) > KindOf(dtype)) {
    Fail(c, Code::kTypeMismatch,
         {"the result is {}, which cannot be written in place to {}", {result, target}});
    return false;
  }
  const Phrase heading{"the result is {}, which does not fit in place into {}", {result, target}};
  return RequireBroadcast(c, ShapeOf(result), target.shape(), heading) &&
         AssignToArray(c, target, result);
}

}  // namespace gnomon::infer
