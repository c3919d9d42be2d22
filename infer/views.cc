#include "gnomon/infer/views.h"

#include <algorithm>
#include <span>
#include <utility>

#include "gnomon/infer/report.h"
#include "gnomon/infer/stages.h"

namespace gnomon::infer {
namespace {

using Stages = std::span<const Array::Stage>;

ValueId ReadStages(const ir::Builder& b, const Object& buffer, Stages stages) {
  ValueId value = b.Cast(buffer.data, buffer.DataType());
  for (const Array::Stage& stage : stages) {
    if (&stage != stages.data()) value = b.Reshape(value, stage.shape);
    value = b.View(value, stage.window);
  }
  return value;
}

ValueId ReadArray(const ir::Builder& b, const Object& buffer, const Array& array) {
  const ValueId value = ReadStages(b, buffer, Narrowed(array.stages));
  if (array.part == Array::Part::kWhole) return value;
  if (array.part == Array::Part::kDetached) return b.Map(ir::Formula::kStopGradient, {value});
  return b.Map(array.part == Array::Part::kReal ? ir::Formula::kReal : ir::Formula::kImag, {value});
}

// `value`, with the derivative of `old`: to its history, a write that is detached never happened.
ValueId WithDerivativeOf(const ir::Builder& b, ValueId old, ValueId value) {
  using enum ir::Formula;
  const ValueId zero_or_nan = b.Map(kSubtract, {b.Map(kStopGradient, {old}), old});
  const ValueId zero = b.Map(kSelect, {b.Map(kEqual, {zero_or_nan, zero_or_nan}), zero_or_nan,
                                       b.Constant(b.TypeOf(old).dtype(), 0)});
  return b.Map(kSubtract, {b.Map(kStopGradient, {value}), zero});
}

// The elements under the array, with `value` in the part that it sees.
ValueId WithPart(const ir::Builder& b, const Object& buffer, const Array& array, ValueId value) {
  const ValueId old = ReadStages(b, buffer, Narrowed(array.stages));
  if (array.part == Array::Part::kDetached) return WithDerivativeOf(b, old, value);
  if (array.part == Array::Part::kReal)
    return b.Map(ir::Formula::kComplex, {value, b.Map(ir::Formula::kImag, {old})});
  return b.Map(ir::Formula::kComplex, {b.Map(ir::Formula::kReal, {old}), value});
}

// The next version of `base`, whose shape is that of the first stage.
ValueId WriteStages(const ir::Builder& b, ValueId base, Stages stages, ValueId value) {
  const Array::Stage& stage = stages.front();
  if (stages.size() > 1) {
    const ValueId inner = b.Reshape(b.View(base, stage.window), stages[1].shape);
    value = b.Reshape(WriteStages(b, inner, stages.subspan(1), value), stage.window.sizes);
  }
  if (!IsWhole(stage)) return b.Write(base, stage.window, value);
  if (b.TypeOf(value).is_scalar()) value = b.Broadcast(value, stage.shape);
  return b.Cast(value, b.TypeOf(base));
}

ValueId If(const ir::Builder& b, ValueId condition, const ir::Type& type,
           absl::FunctionRef<ValueId(const ir::Builder&)> then,
           absl::FunctionRef<ValueId(const ir::Builder&)> otherwise) {
  ir::Node node{.op = ir::Op::kIf, .operands = {condition}};
  for (const auto& branch : {then, otherwise}) {
    const ir::Builder inner = b.In(node.regions.emplace_back(b.function().NewRegion()));
    const ValueId value = branch(inner);
    inner.Yield({&value, 1}, {&type, 1});
  }
  return b.Append(std::move(node), {&type, 1}).result();
}

}  // namespace

bool IsNumeric(const Term& term) { return term.Is<Int>() || term.Is<Scalar>() || term.Is<Array>(); }

DType DTypeOf(const Context& c, const Term& term) {
  if (const auto* array = term.As<Array>()) {
    const DType dtype = c[array->buffer].elements.dtype;
    return array->part == Array::Part::kWhole ? dtype : RealPartOf(dtype);
  }
  return term.Is<Int>() ? kI64 : term.As<Scalar>()->dtype;
}

Shape ShapeOf(const Term& term) { return term.Is<Array>() ? term.As<Array>()->shape() : Shape(); }

ValueId Read(Context& c, const Term& term) {
  const auto* array = term.As<Array>();
  if (array == nullptr) return ValueOf(c.builder(), term);
  return ReadArray(c.builder(), c[array->buffer], *array);
}

ValueId ValueOf(const ir::Builder& b, const Term& number) {
  if (const auto* integer = number.As<Int>()) return b.Int(integer->value);
  const Scalar& scalar = *number.As<Scalar>();
  return scalar.constant ? b.Constant(*scalar.constant) : scalar.value;
}

abstract::Array ElementsSeenBy(const Object& buffer, const Array& array) {
  abstract::Array elements = buffer.elements;
  if (array.part != Array::Part::kWhole) elements.dtype = RealPartOf(elements.dtype);
  return elements;
}

ValueId ReadIf(const ir::Builder& b, const std::vector<Condition>& guard, const Object& buffer,
               const Array& array) {
  if (array.part == Array::Part::kWhole && array.stages.size() == 1 && IsWhole(array.stages[0]))
    return buffer.data;
  const auto read = [&](const ir::Builder& in) {
    return in.Apply(ir::Op::kCopy, {ReadArray(in, buffer, array)});
  };
  if (guard.empty()) return read(b);
  ValueId defined = b.Test(guard.front());
  for (size_t i = 1; i < guard.size(); ++i) {
    defined = b.Map(ir::Formula::kAnd, {defined, b.Test(guard[i])});
  }
  const abstract::Array elements = ElementsSeenBy(buffer, array);
  const ir::Type type = ir::Type::Array(elements.dtype, array.shape(), elements.family).Erased();
  return If(b, defined, type, read, [&](const ir::Builder& in) { return in.Undefined(type); });
}

ValueId Either(const ir::Builder& b, ValueId condition, ValueId then, ValueId otherwise) {
  if (then == otherwise) return then;
  if (b.TypeOf(then).is_scalar()) return b.Map(ir::Formula::kSelect, {condition, then, otherwise});
  return If(
      b, condition, b.TypeOf(then).Erased(), [&](const ir::Builder&) { return then; },
      [&](const ir::Builder&) { return otherwise; });
}

ValueId Disguise(const ir::Builder& b, ValueId value) {
  const ir::Type& type = b.TypeOf(value);
  return b.Append({.op = ir::Op::kCast, .operands = {value}, .attribute = type}, {&type, 1})
      .result();
}

Term NewArray(Context& c, ValueId value, Layout layout) {
  const ir::Type type = c.function.TypeOf(value);
  if (type.rank() < 2) layout = {};
  const abstract::Array elements{type.dtype(), type.shape(), Family::kNumPy, std::move(layout)};
  return Array::Whole(
      c.Allocate({.kind = Object::Kind::kBuffer, .data = value, .elements = elements}),
      type.shape());
}

Term NewScalar(Context& c, ValueId value) {
  const DType dtype = c.function.TypeOf(value).dtype();
  if (const Number* constant = c.function.ConstantOf(value)) return Scalar{dtype, false, *constant};
  return Scalar{.dtype = dtype, .value = value};
}

Term NewResult(Context& c, ValueId value, Layout layout) {
  if (c.function.TypeOf(value).is_scalar()) return NewScalar(c, value);
  return NewArray(c, value, std::move(layout));
}

Term Holding(Context& c, const Term& x, ValueId value) {
  if (const auto* scalar = x.As<Scalar>()) return Scalar{scalar->dtype, scalar->weak, {}, value};
  const Array& array = *x.As<Array>();
  const ValueId typed = c.builder().Cast(value, c.function.TypeOf(value).WithShape(array.shape()));
  return NewArray(c, typed, LayoutOfCopy(c[array.buffer], array));
}

Array ViewOf(Array array, const ir::AxisMap& window) {
  array.stages.back().window = array.stages.back().window.Then(window);
  array.access = std::max(array.access, Array::Access::kView);
  return array;
}

bool Write(Context& c, const Array& array, ValueId value) {
  if (array.access == Array::Access::kReadOnly) {
    Fail(c, Code::kBadValue, {"the array is a read-only view, and cannot be written"});
    return false;
  }
  const ir::Builder b = c.builder();
  Object buffer = c[array.buffer];
  if (array.part != Array::Part::kWhole) value = WithPart(b, buffer, array, value);
  buffer.data =
      WriteStages(b, b.Cast(buffer.data, buffer.DataType()), Narrowed(array.stages), value);
  c.Mutate(array.buffer, std::move(buffer));
  return true;
}

void CastDoubt(Context& c, const Array& original, const Array& copy) {
  Doubts doubts = c[original.buffer].doubts;
  AddDoubts({c.site.span}, doubts);
  for (const ObjectId id : {original.buffer, copy.buffer}) {
    Object buffer = c[id];
    buffer.doubts = doubts;
    c.state.heap.Set(id, std::move(buffer));
  }
}

}  // namespace gnomon::infer
