#include "gnomon/backend/stablehlo/translator.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gnomon/backend/stablehlo/arrays.h"
#include "gnomon/backend/stablehlo/elementwise.h"
#include "gnomon/backend/stablehlo/windows.h"

namespace gnomon::stablehlo {
namespace {

using ir::Op;
using ir::ValueId;

// A loop with a greater limit is meant to leave early, so its limit is no measure for a list.
constexpr int64_t kMaxCapacity = int64_t{1} << 28;
// No device holds this many elements, and XLA's own arithmetic on sizes would overflow.
constexpr double kMaxElements = 0x1p48;

ir::Formula FormulaFor(Dim::Atom::Kind kind) {
  using enum ir::Formula;
  if (kind == Dim::Atom::Kind::kFloorDiv) return kFloorDivide;
  if (kind == Dim::Atom::Kind::kMod) return kModulo;
  return kind == Dim::Atom::Kind::kMin ? kMinimum : kMaximum;
}

}  // namespace

Translator::Translator(const ir::Program& program, Writer& writer, int64_t capacity)
    : program_(program), writer_(writer), capacity_(capacity), status_(writer.Zeros(kI32, {})) {}

Data Translator::Call(ir::FunctionId callee, Data arguments) {
  frames_.push_back({&program_[callee], Data(program_[callee].value_count())});
  Data results = RunRegion(ir::Function::kBody, std::move(arguments));
  frames_.pop_back();
  return results;
}

Data Translator::RunRegion(ir::RegionId id, Data parameters) {
  const ir::Region& region = function()[id];
  const auto bind = [&](const std::vector<ValueId>& values, Data data) {
    for (size_t i = 0; i < values.size(); ++i) {
      const ir::Type& type = function().TypeOf(values[i]);
      DatumOf(values[i]) = type.is_scalar() && data[i].is_blank()
                               ? Datum::Of(writer_.Zeros(type.dtype(), {}))
                               : std::move(data[i]);
    }
  };
  bind(region.parameters, std::move(parameters));
  for (const ir::NodeId each : region.nodes) {
    const ir::Node& node = function()[each];
    writer_.set_span(node.span);
    path_.push_back(&node);
    ++step_count_;
    Data results = RunNode(node);
    path_.pop_back();
    if (is_unreached_) return Data(region.yields.size(), {.kind = Datum::Kind::kUnreached});
    bind(node.results, std::move(results));
  }
  return DataOf(region.yields);
}

Data Translator::RunNode(const ir::Node& node) {
  const std::vector<ValueId>& in = node.operands;
  switch (node.op) {
    case Op::kConstant:
      return {Datum::Of(writer_.Constant(node.get<Number>()))};
    case Op::kDim:
      return {Datum::Of(Evaluate(node.get<Dim>()))};
    case Op::kUndefined:
    case Op::kNull:
      return {Datum()};
    case Op::kCast:
    case Op::kOpen:
      return {Open(node)};
    case Op::kCopy:
      return {DatumOf(in[0])};
    case Op::kListGet:
      return {ListGet(DatumOf(in[0]), ArrayOf(in[1]))};
    case Op::kListSet:
      return {Store(node)};
    case Op::kListTruncate:
      return {ListTruncate(DatumOf(in[0]), ArrayOf(in[1]))};
    case Op::kPack:
      return {{.kind = Datum::Kind::kRecord, .parts = DataOf(in)}};
    case Op::kUnpack:
      return Unpack(node);
    case Op::kAccumulate:
      return {OrRefuse(Accumulate(DatumOf(in[0]), DatumOf(in[1])), node.span)};
    case Op::kCheck:
      Check(node, ArrayOf(in[0]), node.get<ir::Message>().code, node.get<ir::Message>().text);
      return {};
    case Op::kIf:
      return RunIf(node);
    case Op::kLoop:
      return RunLoop(node);
    case Op::kCall: {
      const auto callee = node.get<ir::FunctionId>();
      if (std::ranges::count(frames_, &program_[callee], &Frame::function) > 0) break;
      if (step_count_ < kMaxSteps) return Call(callee, DataOf(in));
      Refuse(program_[program_.entry].span(), "inline this many calls");
      break;
    }
    case Op::kPrint:
    case Op::kBreakpoint:
    case Op::kCustomVjp:
    case Op::kVjp:
      break;
    default:
      if (node.op == Op::kRoutine && !HasRoutine(node.get<ir::RoutineCall>().routine)) break;
      if (Datum result = RunOnArrays(node); !result.is_blank()) return {std::move(result)};
  }
  // The capabilities report recursion and missing operations.
  return Unknowns(node);
}

// Null after a violation, here or in an operand.
Datum Translator::RunOnArrays(const ir::Node& node) {
  const ir::Type& type = function().TypeOf(node.result());
  const auto* map = std::get_if<ir::AxisMap>(&node.attribute);
  const std::optional<Sizes> sizes = SizesOf(type.shape());
  const std::optional<Sizes> window_sizes = map == nullptr ? sizes : SizesOf(map->sizes);
  const auto is_known = [&](ValueId x) {
    return SizesOf(function().TypeOf(x).shape()).has_value();
  };
  if (!sizes || !window_sizes || !std::ranges::all_of(node.operands, is_known)) {
    Refuse(node.span, kChangingSize);
    return {};
  }
  double count = 1;
  for (const int64_t size : *sizes) count *= static_cast<double>(std::max<int64_t>(size, 1));
  if (count > kMaxElements) Refuse(node.span, "hold so large an array");
  if (std::ranges::count(*sizes, 0) > 0) return Datum::Of(writer_.Zeros(type.dtype(), *sizes));

  Arrays in;
  for (const ValueId operand : node.operands) in.push_back(ArrayOf(operand));
  Window window{.sizes = *window_sizes};
  for (size_t k = 0; map != nullptr && k < map->indices.size(); ++k) {
    const auto& [start, axis, step] = map->indices[k];
    window.indices.push_back({Evaluate(start), axis, Evaluate(step)});
  }
  const auto compute = [&] {
    // clang-format off
    switch (node.op) {
      case Op::kIota: return Iota(writer_, *sizes, 0);
      case Op::kElementwise: return Map(node.get<ir::Formula>(), in);
      case Op::kConvert: return Convert(in[0], type.dtype());
      case Op::kReduce: return Reduce(in[0], node.get<ir::Reduction>());
      case Op::kMatMul: return MatMul(in[0], in[1]);
      case Op::kRoutine: return RunRoutine(node.get<ir::RoutineCall>().routine, in, *sizes);
      case Op::kView: return View(in[0], window);
      case Op::kReshape: return Reshape(in[0], *sizes);
      case Op::kConcat: return Concat(in, node.get<int>());
      case Op::kWrite: return Write(in[0], window, in[1]);
      default: return AddAt(in[0], window, in[1]);
    }
    // clang-format on
  };
  return Datum::Of(compute());
}

// Sizes that are known only at run time do no harm until something is computed with them.
Datum Translator::Open(const ir::Node& node) {
  const ir::Type& type = function().TypeOf(node.result());
  const Datum& x = DatumOf(node.operands[0]);
  if (!type.is_array() || x.is_blank()) return x;
  const std::optional<Sizes> sizes = SizesOf(type.shape());
  return OrRefuse(!sizes || *sizes == x.array.sizes ? std::optional(x) : std::nullopt, node.span);
}

Datum Translator::Store(const ir::Node& node) {
  const Array index = ArrayOf(node.operands[1]);
  const bool is_bounded = index.bounds.high < kMaxCapacity;
  if (!is_bounded && capacity_ == 0) {
    Refuse(node.span, "hold a list or a gradient's tape with no bound on its length",
           "help: give the loop a constant count, or the export a capacity");
  } else if (!is_bounded) {
    Check(node, index < writer_.Int(capacity_), Code::kOutOfMemory,
          absl::StrCat("a list or a tape outgrows the capacity of ", capacity_));
  }
  const int64_t capacity = std::max<int64_t>(is_bounded ? index.bounds.high + 1 : capacity_, 1);
  return OrRefuse(ListSet(DatumOf(node.operands[0]), index, capacity, DatumOf(node.operands[2])),
                  node.span);
}

Data Translator::Unpack(const ir::Node& node) {
  const Datum& record = DatumOf(node.operands[0]);
  if (record.is_blank()) return Data(node.results.size());
  const auto fits = [&](const Datum& field, ValueId value) {
    const ir::Type& type = function().TypeOf(value);
    if (field.kind != Datum::Kind::kArray) {
      return field.is_blank() ||
             type.kind() == (field.kind == Datum::Kind::kList ? ir::Type::Kind::kList
                                                              : ir::Type::Kind::kRecord);
    }
    return (type.is_array() || type.is_opaque()) && type.dtype() == field.array.dtype &&
           type.rank() == field.array.rank();
  };
  if (std::ranges::equal(record.parts, node.results, fits)) return record.parts;
  Refuse(node.span, "hold a structure whose fields change at run time");
  return Unknowns(node);
}

void Translator::Check(const ir::Node& node, const Array& condition, Code code,
                       const std::string& message) {
  if (condition.constant && condition.constant->AsBool()) return;
  const auto [entry, is_new] = failure_numbers_.try_emplace(
      {node.span.source, node.span.begin, message}, failures_.size() + 1);
  if (is_new) failures_.emplace_back(code, node.span, message);
  const Array number = writer_.Constant(Number::Of(entry->second));
  status_ = Select(condition | (status_ != Like(status_, 0)), status_, number);
  is_unreached_ = condition.constant.has_value();
}

// Results that let the search for violations go on.
Data Translator::Unknowns(const ir::Node& node) {
  Data results;
  for (const ValueId result : node.results) {
    const ir::Type& type = function().TypeOf(result);
    const std::optional<Sizes> sizes = type.is_array() ? SizesOf(type.shape()) : std::nullopt;
    results.push_back(sizes ? Datum::Of(writer_.Fresh(type.dtype(), *sizes)) : Datum());
  }
  return results;
}

Datum Translator::OrRefuse(std::optional<Datum> datum, Span span) {
  if (!datum) Refuse(span, kChangingSize);
  return std::move(datum).value_or(Datum());
}

Datum Translator::Merge(const Datum& a, const Datum& b, Span span) {
  return OrRefuse(Join(a, b), span);
}

void Translator::Refuse(Span span, std::string_view cause, std::string note) {
  violations_.push_back({span, std::string(cause), std::move(note)});
}

Data Translator::DataOf(std::span<const ValueId> values) {
  Data data;
  for (const ValueId value : values) data.push_back(DatumOf(value));
  return data;
}

Array Translator::ArrayOf(ValueId value) {
  if (!DatumOf(value).is_blank()) return DatumOf(value).array;
  const ir::Type& type = function().TypeOf(value);
  return writer_.Zeros(type.dtype(), SizesOf(type.shape()).value());
}

Array Translator::Evaluate(const Dim& dim) {
  Array sum = writer_.Int(dim.offset());
  for (const auto& [coefficient, factors] : dim.terms()) {
    Array product = writer_.Int(coefficient);
    for (const auto& atom : factors) {
      product = product *
                (atom->kind == Dim::Atom::Kind::kSymbol
                     ? ArrayOf(ir::ValueFor(atom->symbol))
                     : Map(FormulaFor(atom->kind), {Evaluate(atom->left), Evaluate(atom->right)}));
    }
    sum = sum + product;
  }
  return sum;
}

std::optional<Sizes> Translator::SizesOf(const Shape& shape) {
  Sizes sizes;
  for (const Dim& dim : shape) {
    const std::optional<Number> size = Evaluate(dim).constant;
    if (!size) return std::nullopt;
    sizes.push_back(std::max<int64_t>(size->AsInt(), 0));
  }
  return sizes;
}

}  // namespace gnomon::stablehlo
