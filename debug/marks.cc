#include "gnomon/debug/marks.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <variant>

#include "absl/container/flat_hash_set.h"
#include "gnomon/backend/reference/arrays.h"
#include "gnomon/debug/observed.h"
#include "gnomon/ir/elementwise.h"

namespace gnomon::debug {
namespace {

using ir::Op;
using reference::Datum;
using reference::IsNull;
using Sizes = Tensor::Sizes;

Number ElementAt(const Tensor& x, int64_t position) { return x.At(x.rank() == 0 ? 0 : position); }
int64_t IndexOf(const Datum& datum) { return std::get<Number>(datum).AsInt(); }

Shadow Tabulate(const Sizes& sizes, absl::FunctionRef<Mark(int64_t)> mark) {
  Tensor table = OwnMarks({}, sizes);
  const std::span<Mark> marks = table.elements<Mark>();
  for (int64_t i = 0; i < std::ssize(marks); ++i) marks[i] = mark(i);
  return reference::DatumOf(std::move(table));
}

// The position `start + index . steps`, for each index of an array in C order.
std::vector<int64_t> Walk(const Sizes& sizes, int64_t start, const Sizes& steps) {
  if (std::ranges::count(sizes, 0) > 0) return {};
  std::vector<int64_t> positions = {start};
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    std::vector<int64_t> finer;
    for (const int64_t position : positions) {
      for (int64_t i = 0; i < sizes[axis]; ++i) finer.push_back(position + i * steps[axis]);
    }
    positions = std::move(finer);
  }
  return positions;
}

// An extremum that is not NaN comes from the operands that equal it, and from no other.
bool MayBeChosen(const Number& operand, const Number& extremum) {
  return operand == extremum || std::isnan(extremum.AsDouble());
}

Shadow OfElementwise(const ir::Node& node, std::span<const Shadow> shadows,
                     std::span<const Datum> operands, const Tensor& result) {
  using enum ir::Formula;
  const ir::Formula formula = node.op == Op::kConvert ? kStopGradient : node.get<ir::Formula>();
  const bool chooses = formula == kMaximum || formula == kMinimum;
  std::vector<Tensor> in;
  for (const Datum& operand : operands) in.push_back(ElementsOf(operand));
  return Tabulate(result.sizes(), [&](int64_t i) {
    if (formula == kSelect) return MarkAt(shadows[ElementAt(in[0], i).AsBool() ? 1 : 2], i);
    Mark mark = 0;
    for (size_t k = 0; k < (formula == kCopySign ? 1 : in.size()); ++k) {
      if (chooses && !MayBeChosen(ElementAt(in[k], i), result.At(i))) continue;
      mark = std::max(mark, MarkAt(shadows[k], i));
    }
    return mark;
  });
}

Shadow OfReduction(const ir::Reduction& reduction, const Shadow& shadow, const Tensor& x,
                   const Tensor& result) {
  Sizes steps(x.rank());
  int64_t step = 1;
  for (int axis = x.rank(); axis-- > 0;) {
    if (std::ranges::count(reduction.axes, axis) > 0) continue;
    steps[axis] = std::exchange(step, step * x.sizes()[axis]);
  }
  const bool chooses =
      reduction.kind == ir::Reduction::Kind::kMax || reduction.kind == ir::Reduction::Kind::kMin;
  const std::vector<int64_t> targets = Walk(x.sizes(), 0, steps);
  std::vector<Mark> marks(result.size());
  for (int64_t i = 0; i < std::ssize(targets); ++i) {
    if (chooses && !MayBeChosen(x.At(i), result.At(targets[i]))) continue;
    marks[targets[i]] = std::max(marks[targets[i]], MarkAt(shadow, i));
  }
  return Tabulate(result.sizes(), [&](int64_t i) { return marks[i]; });
}

Shadow OfProduct(std::span<const Shadow> shadows, int64_t inner, const Tensor& result) {
  if (result.size() == 0) return {};
  const int64_t height = result.sizes().end()[-2];
  const int64_t width = result.sizes().back();
  std::vector<Mark> rows(result.size() / width);
  std::vector<Mark> columns(result.size() / height);
  for (int64_t k = 0; k < inner; ++k) {
    for (int64_t i = 0; i < std::ssize(rows); ++i) {
      rows[i] = std::max(rows[i], MarkAt(shadows[0], i * inner + k));
    }
    for (int64_t j = 0; j < std::ssize(columns); ++j) {
      const int64_t position = (j / width * inner + k) * width + j % width;
      columns[j] = std::max(columns[j], MarkAt(shadows[1], position));
    }
  }
  return Tabulate(result.sizes(), [&](int64_t i) {
    return std::max(rows[i / width], columns[i / (height * width) * width + i % width]);
  });
}

// Any element of a routine's result may depend on any of its operands.
Shadow OfRoutine(std::span<const Shadow> shadows, const Tensor& result) {
  Mark greatest = 0;
  for (const Shadow& shadow : shadows) {
    ForEachMark(shadow, [&](Mark mark) { greatest = std::max(greatest, mark); });
  }
  return Tabulate(result.sizes(), [&](int64_t) { return greatest; });
}

Shadow OfUpdate(const ir::Node& node, std::span<Shadow> shadows, const Tensor& result,
                const reference::Environment& environment) {
  Tensor base = OwnMarks(std::move(shadows[0]), result.sizes());
  const std::span<Mark> marks = base.elements<Mark>();
  int64_t i = 0;
  for (const int64_t position : PositionsIn(node.get<ir::AxisMap>(), base.sizes(), environment)) {
    const Mark kept = node.op == Op::kAddAt ? marks[position] : 0;
    marks[position] = std::max(kept, MarkAt(shadows[1], i++));
  }
  return reference::DatumOf(std::move(base));
}

Shadow OfConcatenation(int axis, std::span<Shadow> shadows, std::span<const Datum> operands) {
  std::vector<Tensor> parts;
  for (size_t i = 0; i < shadows.size(); ++i) {
    parts.push_back(OwnMarks(std::move(shadows[i]), ElementsOf(operands[i]).sizes()));
  }
  return reference::Concat(parts, axis).value();
}

Shadow OfAccumulation(Shadow sum, const Shadow& addend) {
  std::vector<std::pair<Shadow*, const Shadow*>> pending = {{&sum, &addend}};
  while (!pending.empty()) {
    const auto [into, from] = pending.back();
    pending.pop_back();
    if (IsNull(*from)) continue;
    if (IsNull(*into)) {
      *into = *from;
    } else if (HasElements(*from)) {
      *into = Tabulate(ElementsOf(*from).sizes(),
                       [&](int64_t i) { return std::max(MarkAt(*into, i), MarkAt(*from, i)); });
    } else {
      const std::vector<Shadow>& others = *reference::ItemsOf(*from);
      std::vector<Shadow>& items = reference::OwnItemsOf(*into);
      items.resize(std::max(items.size(), others.size()));
      for (size_t i = 0; i < others.size(); ++i) pending.emplace_back(&items[i], &others[i]);
    }
  }
  return sum;
}

Shadow OfContainer(Op op, std::span<Shadow> shadows, std::span<const Datum> operands) {
  if (op == Op::kAccumulate) return OfAccumulation(std::move(shadows[0]), shadows[1]);
  if (op == Op::kPack) {
    Shadow record;
    reference::OwnItemsOf(record).assign(shadows.begin(), shadows.end());
    return record;
  }
  const size_t index = IndexOf(operands[1]);
  if (op == Op::kListGet) {
    const std::vector<Shadow>& items = *reference::ItemsOf(shadows[0]);
    return index < items.size() ? items[index] : Shadow();
  }
  std::vector<Shadow>& items = reference::OwnItemsOf(shadows[0]);
  items.resize(op == Op::kListSet ? std::max(items.size(), index + 1)
                                  : std::min(items.size(), index));
  if (op == Op::kListSet) items[index] = std::move(shadows[2]);
  return std::move(shadows[0]);
}

}  // namespace

Mark MarkAt(const Shadow& shadow, int64_t position) {
  if (const auto* number = std::get_if<Number>(&shadow)) return number->Get<Mark>();
  const auto* marks = std::get_if<Tensor>(&shadow);
  return marks == nullptr ? 0 : static_cast<const Mark*>(marks->data())[position];
}

Tensor OwnMarks(Shadow shadow, const Sizes& sizes) {
  if (IsNull(shadow)) return Tensor::Zeros(kI64, sizes).value();
  return reference::Unshared(ElementsOf(std::move(shadow))).value();
}

void ForEachMark(const Shadow& shadow, absl::FunctionRef<void(Mark)> visit) {
  absl::flat_hash_set<const void*> seen;
  for (std::vector<const Shadow*> pending = {&shadow}; !pending.empty();) {
    const Shadow& next = *pending.back();
    pending.pop_back();
    if (HasElements(next)) {
      const Tensor marks = ElementsOf(next);
      for (const Mark mark : marks.elements<Mark>()) {
        if (mark != 0) visit(mark);
      }
    } else if (const auto* items = reference::ItemsOf(next); items && seen.insert(items).second) {
      for (const Shadow& item : *items) pending.push_back(&item);
    }
  }
}

std::vector<int64_t> PositionsIn(const ir::AxisMap& window, const Sizes& base,
                                 const reference::Environment& environment) {
  Sizes steps(window.sizes.size());
  int64_t start = 0;
  int64_t stride = 1;
  for (size_t axis = base.size(); axis-- > 0; stride *= base[axis]) {
    const ir::AxisMap::Index& index = window.indices[axis];
    start += stride * environment.Evaluate(index.start);
    if (index.axis == ir::AxisMap::kFixed) continue;
    steps[index.axis] += stride * environment.Evaluate(index.step);
  }
  return Walk(environment.Evaluate(window.sizes), start, steps);
}

Tensor Gather(const Tensor& base, std::span<const int64_t> positions, Sizes sizes) {
  Tensor gathered = Tensor::Zeros(base.dtype(), std::move(sizes)).value();
  const int64_t width = SizeOf(base.dtype());
  auto* next = static_cast<char*>(gathered.data());
  for (const int64_t position : positions) {
    next = std::copy_n(static_cast<const char*>(base.data()) + position * width, width, next);
  }
  return gathered;
}

Shadow Inherit(const ir::Node& node, std::span<Shadow> shadows, std::span<const Datum> operands,
               const Datum& result, const reference::Environment& environment) {
  if (std::ranges::all_of(shadows, IsNull)) return {};
  switch (node.op) {
    case Op::kCast:
    case Op::kOpen:
    case Op::kCopy:
      return std::move(shadows[0]);
    case Op::kElementwise:
    case Op::kConvert:
      return OfElementwise(node, shadows, operands, ElementsOf(result));
    case Op::kReduce:
      return OfReduction(node.get<ir::Reduction>(), shadows[0], ElementsOf(operands[0]),
                         ElementsOf(result));
    case Op::kMatMul:
      return OfProduct(shadows, ElementsOf(operands[0]).sizes().back(), ElementsOf(result));
    case Op::kRoutine:
      return OfRoutine(shadows, ElementsOf(result));
    case Op::kView: {
      const Tensor base = ElementsOf(shadows[0]);
      const auto positions = PositionsIn(node.get<ir::AxisMap>(), base.sizes(), environment);
      return reference::DatumOf(Gather(base, positions, ElementsOf(result).sizes()));
    }
    case Op::kReshape:
      return reference::DatumOf(ElementsOf(shadows[0]).Reshaped(ElementsOf(result).sizes()));
    case Op::kConcat:
      return OfConcatenation(node.get<int>(), shadows, operands);
    case Op::kWrite:
    case Op::kAddAt:
      return OfUpdate(node, shadows, ElementsOf(result), environment);
    default:
      return OfContainer(node.op, shadows, operands);
  }
}

}  // namespace gnomon::debug
