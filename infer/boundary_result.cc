// Takes the entry's result apart as `ir::LeavesOf` does its type.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gnomon/core/format.h"
#include "gnomon/core/value.h"
#include "gnomon/infer/boundary.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/control.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/host_changes.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/schema.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

// Deeper than this, a structure holds itself.
constexpr int kMaxDepth = 64;

// What holds if a term is defined.
using Guard = std::vector<Condition>;

struct Leaf {
  ValueId value;
  Shape shape;
  Guard guard;
};

// The size where the guard holds, and zero elsewhere.
Dim Guarded(const ir::Builder& b, const Guard& guard, Dim size) {
  for (const Condition& condition : guard) {
    size =
        b.function().DimOf(b.Map(ir::Formula::kSelect, {b.Test(condition), b.Int(size), b.Int(0)}));
  }
  return size;
}

ir::AxisMap ElementAt(const Dim& index) { return {.indices = {{.start = index}}}; }

// Emits a loop with a fixed count, whose carries are declared as its body finds a need for them.
class CountedLoop {
 public:
  CountedLoop(const ir::Builder& outside, const Dim& count)
      : outside_(outside),
        inside_(outside.In(outside.function().NewRegion())),
        index_(ir::SymbolFor(inside_.AddParameter(ir::Type::Scalar(kI64)))),
        node_{.op = ir::Op::kLoop, .operands = {outside.Int(count)}, .regions = {inside_.region()}},
        yields_{inside_.Bool(true)} {
    node_.results.push_back(outside.function().NewValue(ir::Type::Scalar(kI64)));
  }

  const ir::Builder& inside() const { return inside_; }
  const Dim& index() const { return index_; }

  // Returns the final value, which is defined once the loop is finished.
  ValueId Carry(ValueId initial, absl::FunctionRef<ValueId(ValueId)> next) {
    const ir::Type type = outside_.TypeOf(initial);
    const ValueId yield = inside_.Cast(next(inside_.AddParameter(type)), type);
    node_.operands.push_back(initial);
    yields_.push_back(yield);
    return node_.results.emplace_back(outside_.function().NewValue(type));
  }

  void Finish() {
    ir::Function& function = outside_.function();
    function[inside_.region()].yields = yields_;
    node_.span = outside_.span();
    const ir::NodeId id = function.NewNode(node_);
    function[outside_.region()].nodes.push_back(id);
  }

 private:
  ir::Builder outside_;
  ir::Builder inside_;
  Dim index_;
  ir::Node node_;
  std::vector<ValueId> yields_;
};

// One leaf of all the elements of a list: a vector of scalars, or else a list of arrays.
struct Column {
  ValueId values;
  ValueId sizes = ir::kNoValue;
  ValueId total = ir::kNoValue;  // Of the numbers of elements in the arrays.
};

Column Gather(CountedLoop& loop, const ir::Builder& outside, const Dim& count, const Leaf& leaf) {
  const ir::Builder& b = loop.inside();
  const ir::Type type = b.TypeOf(leaf.value).Erased();
  if (type.is_scalar()) {
    // A gradient weighs the whole column, so what is left in a member that is not held must go.
    ValueId value = leaf.value;
    for (const Condition& condition : leaf.guard) {
      value = b.Map(ir::Formula::kSelect, {b.Test(condition), value, b.Zeros(type)});
    }
    return {loop.Carry(outside.Zeros(type.WithShape({count})), [&](ValueId scalars) {
      return b.Write(scalars, ElementAt(loop.index()), value);
    })};
  }
  Shape shape;
  for (const Dim& size : leaf.shape) shape.push_back(Guarded(b, leaf.guard, size));
  // A member that is not held may be left from an element that was overwritten.
  ValueId array = b.Erase(leaf.value);
  for (const Condition& condition : leaf.guard) {
    const ValueId empty = b.Erase(b.Zeros(type.WithShape(Shape(type.rank(), 0))));
    array = Either(b, b.Test(condition), array, empty);
  }
  const auto store_array = [&](ValueId list) {
    return b.ListSet(list, b.Int(loop.index()), array);
  };
  const auto store_sizes = [&](ValueId sizes) {
    for (int axis = 0; axis < type.rank(); ++axis) {
      sizes = b.Write(sizes, ElementAt(loop.index() * type.rank() + axis), b.Int(shape[axis]));
    }
    return sizes;
  };
  const auto add_size = [&](ValueId total) { return b.Sum(total, b.Int(Product(shape))); };
  return {loop.Carry(outside.Zeros(ir::Type::List(type)), store_array),
          loop.Carry(outside.Zeros(ir::Type::Array(kI64, {count * type.rank()})), store_sizes),
          loop.Carry(outside.Int(0), add_size)};
}

// The elements of the column's arrays, end to end.
ValueId Concatenate(const ir::Builder& outside, const Dim& count, const Column& column) {
  const ir::Type type = outside.TypeOf(column.values).element();
  const Shape whole = {ir::SymbolFor(column.total)};
  CountedLoop loop(outside, count);
  const ir::Builder& b = loop.inside();
  Shape shape;
  for (int axis = 0; axis < type.rank(); ++axis) {
    const Dim position = loop.index() * type.rank() + axis;
    shape.push_back(ir::SymbolFor(b.View(column.sizes, ElementAt(position))));
  }
  const ValueId array =
      b.Coerce(b.ListGet(column.values, b.Int(loop.index())), type.WithShape(shape));
  Dim start;
  loop.Carry(outside.Int(0), [&](ValueId offset) {
    start = ir::SymbolFor(offset);
    return b.Int(start + Product(shape));
  });
  const ValueId elements = loop.Carry(outside.Zeros(type.WithShape(whole)), [&](ValueId filled) {
    return b.Write(filled, ir::AxisMap::Slice(whole, 0, start, Product(shape)),
                   b.Reshape(array, {Product(shape)}));
  });
  loop.Finish();
  return elements;
}

// The attributes of a container or an iterator of the library are none of the caller's business.
bool IsContainer(const Class& type) {
  return type.in_library && (type.Find("__iter__") || type.Find("__next__"));
}

// A static term that is None, a string, a number or a tuple of those.
std::optional<Value> ConstantOf(const Term& term) {
  if (term.is_none()) return Value();
  if (const auto* text = term.As<std::string>()) return *text;
  if (const auto* integer = term.As<Int>()) return integer->value.offset();
  if (const auto* scalar = term.As<Scalar>(); scalar != nullptr && scalar->constant) {
    return scalar->weak ? Value::PythonNumber(*scalar->constant) : Tensor::Of(*scalar->constant);
  }
  const Compound* tuple = term.As(Compound::Form::kTuple);
  if (tuple == nullptr) return std::nullopt;
  Value::Tuple parts;
  for (const Term& part : tuple->parts) {
    std::optional<Value> value = ConstantOf(part);
    if (!value) return std::nullopt;
    parts.push_back(*std::move(value));
  }
  return Value::TupleOf(std::move(parts));
}

class Sender {
 public:
  explicit Sender(Context& c) : c_(c) {}

  AbstractValue Send(const Term& original, const Guard& guard = {}) {
    const Scoped deeper(depth_, depth_ + 1);
    const Term term = Narrow(c_, original);
    const Limits& limits = c_.session.limits();
    if (depth_ > kMaxDepth || ++parts_ > limits.type_size) {
      is_too_large_ = true;
      Unsupported(c_, depth_ > kMaxDepth
                          ? "a result that holds itself, or is nested so deeply"
                          : "a result of " + limits.Exceeding(&Limits::type_size, "parts"));
      return {};
    }
    if (const std::optional<HostId> id = IdentityOf(c_, term)) {
      return AbstractValue::Of(abstract::Record{std::string(Host::kIdentity),
                                                {absl::StrCat(*id)},
                                                {AbstractValue::Of(abstract::None())}});
    }
    if (const std::optional<Remade> remade = RemadeByHost(c_, term)) {
      return AbstractValue::Of(abstract::Record{remade->name,
                                                Value::Labels::OfList(remade->parts.size()).keys,
                                                SendEach(remade->parts, guard)});
    }
    if (const auto* choice = term.As<Choice>()) return SendChoice(*choice, guard);
    if (const Term array = ArrayInside(c_, term)) return TensorType(Send(array, guard));
    if (const Object* sequence = c_.ObjectOf(term, Object::Kind::kSequence)) {
      return SendSequence(Object(*sequence), guard);
    }
    if (const Terms* elements = ElementsOf(c_, term)) {
      std::vector<AbstractValue> types = SendEach(*elements, guard);
      return term.Is<Ref>() ? ListOf(std::move(types)) : TupleLike(term, std::move(types));
    }
    if (const Object* instance = c_.ObjectOf(term, Object::Kind::kInstance);
        instance != nullptr && IsContainer(*instance->type)) {
      const int entries = instance->Find("_entries");
      return entries < 0 ? Refuse(term) : Send(Term(instance->parts[entries]), guard);
    }
    for (const Dim& size : ShapeOf(term)) NameSizes(size);
    const AbstractValue type = Describe(c_, term);
    if (const auto* array = term.As<Array>()) {
      ValueId value = ReadIf(c_.builder(), guard, c_[array->buffer], *array);
      // A gradient has to know the sizes, and finds them in the type.
      value = c_.builder().Cast(value, c_.function.TypeOf(value).WithShape(array->shape()));
      leaves_.push_back({value, array->shape(), guard});
    } else if (IsNumeric(term)) {
      leaves_.push_back({ValueOf(c_.builder(), term), {}, guard});
    } else if (type.Is<abstract::Record>() && term.Is<Ref>()) {
      return SendRecord(term, *type.As<abstract::Record>(), guard);
    } else if (!term.is_none() && !term.is_unknown() && !term.Is<std::string>()) {
      Refuse(term);
    }
    return type;
  }

  const std::vector<Leaf>& leaves() const { return leaves_; }

 private:
  std::vector<AbstractValue> SendEach(const Terms& terms, const Guard& guard) {
    std::vector<AbstractValue> types;
    for (const Term& term : Terms(terms)) {
      types.push_back(is_too_large_ ? AbstractValue() : Send(term, guard));
    }
    return types;
  }

  AbstractValue SendRecord(const Term& term, abstract::Record record, const Guard& guard) {
    const Object object = c_[term.As<Ref>()->id];
    // The attributes of such an object are the library's own, and not those that Python has.
    const bool is_ours = object.type != nullptr && object.type->in_library;
    if (is_ours && object.type->name != "SimpleNamespace") return Refuse(term);
    for (size_t i = 0; i < object.keys.size(); ++i) {
      if (object.keys[i].Is<std::string>()) continue;
      const std::optional<Value> key = ConstantOf(object.keys[i]);
      if (!key) return Refuse(term);
      record.keys[i] = Repr(*key);
    }
    record.fields = SendEach(object.parts, guard);
    return AbstractValue::Of(std::move(record));
  }

  static AbstractValue TupleLike(const Term& tuple, std::vector<AbstractValue> types) {
    const Class* type = tuple.As<Compound>()->type;
    const Term fields = type == nullptr ? Term() : type->Find("_fields");
    if (!fields.Is<Compound>()) return TupleOf(std::move(types));
    abstract::Record record{.name = type->name, .fields = std::move(types), .is_tuple = true};
    for (const Term& key : fields.As<Compound>()->parts)
      record.keys.push_back(*key.As<std::string>());
    return AbstractValue::Of(std::move(record));
  }

  AbstractValue SendChoice(const Choice& choice, Guard guard) {
    std::vector<std::pair<int64_t, int64_t>> codes;
    for (size_t k = 0; k < choice.members.size(); ++k) {
      if (choice.members[k]) codes.emplace_back(k, codes.size());
    }
    leaves_.push_back({EmitRenumbering(c_.builder(), choice.tag, codes)});
    abstract::Union type;
    guard.emplace_back();
    for (const auto& [k, position] : codes) {
      guard.back() = Equal(choice.tag, k);
      type.members.push_back(Send(choice.members[k], guard));
    }
    return AbstractValue::Of(std::move(type));
  }

  AbstractValue SendSequence(const Object& sequence, const Guard& guard) {
    const ir::Builder b = c_.builder();
    const Dim& length = sequence.parts[0].As<Int>()->value;
    NameSizes(length);
    const Dim count = Guarded(b, guard, length);
    CountedLoop loop(b, count);
    abstract::List type{AbstractValue::Of(abstract::Bottom()), Named(c_, length)};
    std::vector<Column> columns;
    {
      const Scoped region(c_.region, loop.inside().region());
      const Scoped state(c_.state, c_.state);
      const Scoped unpacked(c_.unpacked, c_.unpacked);
      const Scoped own_leaves(leaves_, {});
      const Scoped local(first_local_, std::min(first_local_, c_.function.value_count()));
      if (const Term element = Load(c_, sequence, loop.index())) type.element = Send(element);
      for (const Leaf& leaf : leaves_) columns.push_back(Gather(loop, b, count, leaf));
    }
    loop.Finish();
    leaves_.push_back({b.Int(count)});
    for (const Column& column : columns) {
      if (column.sizes != ir::kNoValue) AddVector(column.sizes);
      AddVector(column.sizes == ir::kNoValue ? column.values : Concatenate(b, count, column));
    }
    return AbstractValue::Of(std::move(type));
  }

  void AddVector(ValueId vector) {
    leaves_.push_back({vector, c_.function.TypeOf(vector).shape()});
  }

  // The sizes that depend on the data are "_1", "_2"... in the order of their appearance. One that
  // differs from element to element of a list is "_".
  void NameSizes(const Dim& size) {
    size.ForEachSymbol([&](const Symbol& symbol) {
      std::string& name = c_.symbols[ir::ValueFor(symbol)].name;
      if (name.empty()) name = symbol.id >= first_local_ ? "_" : absl::StrCat("_", ++unnamed_);
    });
  }

  AbstractValue Refuse(const Term& term) {
    if (c_.session.findings.empty() || c_.ObjectOf(term, Object::Kind::kUnknown) == nullptr) {
      Unsupported(c_, absl::StrCat(TypeName(c_, term), " as the result of the entry"));
    }
    return {};
  }

  Context& c_;
  std::vector<Leaf> leaves_;
  uint32_t first_local_ = UINT32_MAX;  // The first value of the outermost loop over a list.
  int depth_ = 0;
  int unnamed_ = 0;
  int64_t parts_ = 0;
  bool is_too_large_ = false;
};

}  // namespace

void SendResult(Context& c, const Term& result, const Received& received,
                ir::Signature& signature) {
  Sender sender(c);
  signature.result = sender.Send(result);
  std::vector<ValueId> yields;
  for (const Leaf& leaf : sender.leaves()) yields.push_back(leaf.value);
  for (const auto& [position, buffer] : received.buffers) {
    if (!c.written.contains(buffer)) continue;
    signature.written.push_back(position);
    yields.push_back(c[buffer].data);
  }
  for (const ValueId yield : yields) {
    c.function.result_types.push_back(c.function.TypeOf(yield).Erased());
  }
  c.builder().Yield(yields, c.function.result_types);
}

}  // namespace gnomon::infer
