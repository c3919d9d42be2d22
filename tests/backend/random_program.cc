#include "tests/backend/random_program.h"

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <utility>

#include "gnomon/ir/elementwise.h"

namespace gnomon::graphs {
namespace {

using ir::AxisMap;
using ir::Builder;
using ir::Formula;
using ir::Op;
using ir::ValueId;
using Kind = ir::Reduction::Kind;

constexpr int kMaxRandomRank = 3;

Dim OneLess(const Dim& size) { return Max(size - 1, 0); }
Dim HalfOf(const Dim& size) { return FloorDiv(size + 1, 2); }

class Generator {
 public:
  // `flag` is zero or one.
  Generator(int seed, DType dtype, Shape sizes, Dim flag)
      : random_(seed), dtype_(dtype), sizes_(std::move(sizes)), flag_(std::move(flag)) {}

  // Adds values to the pool.
  void Extend(const Builder& b, Ids& pool, int count, int depth) {
    while (count-- > 0) pool.push_back(Next(b, pool, depth));
  }

 private:
  int Below(size_t bound) { return static_cast<int>(random_() % bound); }
  template <typename T>
  T AnyOf(const std::vector<T>& options) {
    return options[Below(options.size())];
  }
  // Recent values are likelier, which makes chains.
  ValueId Pick(const Ids& pool) {
    return pool[pool.size() - 1 -
                Below(Below(2) == 0 ? pool.size() : std::min<size_t>(pool.size(), 3))];
  }

  ValueId Next(const Builder& b, const Ids& pool, int depth) {
    const ValueId x = Pick(pool);
    const Shape shape = b.TypeOf(x).shape();
    if (shape.empty()) return Fit(b, x, {AnyOf(sizes_), AnyOf(sizes_)});
    switch (Below(depth > 0 ? 16 : 13)) {
      case 0:
      case 1:
      case 2:
        return Combine(b, x, Fit(b, Pick(pool), shape));
      case 3:
        return b.View(x, Window(shape, /*repeats=*/true));
      case 4:
      case 5:
      case 6:
        return Update(b, x, Below(2) == 0 ? x : Pick(pool));
      case 7:
        return Clamp(b, b.Reduce(Kind::kSum, x, Axes(shape)));
      case 8:
        return Reshape(b, x);
      case 9:
        return b.Apply(Op::kConcat, {x, Fit(b, Pick(pool), shape)}, Below(shape.size()));
      case 10:
        return Multiply(b, x, Pick(pool));
      case 11:
        return Below(2) == 0 ? b.Apply(Op::kCopy, {x})
                             : Combine(b, x, Fit(b, Iota(b, shape[0]), shape));
      case 12:
        return ThroughContainers(b, x, Fit(b, Pick(pool), shape));
      case 13:
        return Branch(b, pool, x, depth - 1);
      default:
        return Loop(b, pool, x, depth - 1);
    }
  }

  ValueId Clamp(const Builder& b, ValueId x) {
    if (!IsFloat(dtype_)) return x;
    const ValueId capped = b.Map(Formula::kMinimum, {x, b.Constant(dtype_, 9)});
    return b.Map(Formula::kMaximum, {capped, b.Constant(dtype_, -9)});
  }

  ValueId Combine(const Builder& b, ValueId x, ValueId y) {
    if (Below(5) == 0) {
      const ValueId less = b.Map(Formula::kLess, {x, y});
      return b.Map(Formula::kSelect, {less, b.Map(Formula::kNegate, {x}), y});
    }
    const Formula formula = AnyOf<Formula>({Formula::kAdd, Formula::kSubtract, Formula::kMultiply});
    return Clamp(b, b.Map(formula, {x, y}));
  }

  ValueId Iota(const Builder& b, const Dim& size) {
    return b.Convert(b.Apply(Op::kIota, {}, ir::Type::Array(kI64, {size})), dtype_);
  }

  std::vector<int> Axes(const Shape& shape) {
    const int chosen = 1 + Below((1 << shape.size()) - 1);
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
      if ((chosen >> axis & 1) != 0) axes.push_back(axis);
    }
    return axes;
  }

  // A way to walk `count` elements of an axis, if there is one.
  std::optional<AxisMap::Index> Walk(const Dim& size, const Dim& count, int axis, bool repeats) {
    if (count == size && repeats && Below(6) == 0) return AxisMap::Index{0, axis, flag_};
    if (count == size)
      return Below(4) == 0 ? AxisMap::Index{size - 1, axis, -1} : AxisMap::Index{0, axis, 1};
    if (count == OneLess(size)) return AxisMap::Index{Below(2), axis, 1};
    if (count == HalfOf(size)) return AxisMap::Index{0, axis, 2};
    return std::nullopt;
  }

  AxisMap Window(const Shape& shape, bool repeats) {
    AxisMap window{.indices = std::vector<AxisMap::Index>(shape.size())};
    const int rotation = Below(3) == 0 ? Below(shape.size()) : 0;
    for (size_t i = 0; i < shape.size(); ++i) {
      const size_t axis = (i + rotation) % shape.size();
      const Dim& size = shape[axis];
      if (size.AsConstant().value_or(0) > 0 && Below(3) == 0) {
        window.indices[axis].start = Below(size.offset());
        continue;
      }
      const Dim count = AnyOf<Dim>({size, size, OneLess(size), HalfOf(size)});
      window.indices[axis] = *Walk(size, count, static_cast<int>(window.sizes.size()), repeats);
      window.sizes.push_back(count);
    }
    if (repeats && window.sizes.size() < kMaxRandomRank && Below(3) == 0)
      window.sizes.push_back(AnyOf(sizes_));
    return window;
  }

  // A view of `x` with the given shape. The axes that fit nowhere are summed first.
  ValueId Fit(const Builder& b, ValueId x, const Shape& shape) {
    AxisMap window{.sizes = shape};
    std::vector<int> summed;
    const Shape from = b.TypeOf(x).shape();
    for (int axis = 0; axis < std::ssize(from); ++axis) {
      std::optional<AxisMap::Index> index;
      for (int i = 0; i < std::ssize(shape) && !index; ++i) {
        const int to = static_cast<int>((axis + i) % shape.size());
        index = Walk(from[axis], shape[to], to, /*repeats=*/true);
      }
      index ? window.indices.push_back(*index) : summed.push_back(axis);
    }
    return b.View(summed.empty() ? x : Clamp(b, b.Reduce(Kind::kSum, x, summed)), window);
  }

  ValueId Update(const Builder& b, ValueId base, ValueId from) {
    const bool adds = Below(2) == 0;
    const AxisMap window = Window(b.TypeOf(base).shape(), /*repeats=*/adds);
    ValueId x = Fit(b, from, Below(5) == 0 ? Shape() : window.sizes);
    if (Below(2) == 0) x = Combine(b, b.View(base, window), x);
    return b.Apply(adds ? Op::kAddAt : Op::kWrite, {base, x}, window);
  }

  ValueId Reshape(const Builder& b, ValueId x) {
    Shape shape = b.TypeOf(x).shape();
    if (shape.size() < kMaxRandomRank && Below(2) == 0) {
      shape.insert(shape.begin() + Below(shape.size() + 1), 1);
    } else {
      std::ranges::reverse(shape);
    }
    return b.Reshape(x, shape);
  }

  ValueId Multiply(const Builder& b, ValueId x, ValueId y) {
    Shape shape = b.TypeOf(x).shape();
    if (shape.size() == 1) {
      shape.insert(shape.begin(), 1);
      x = b.Reshape(x, shape);
    }
    shape.end()[-2] = std::exchange(shape.back(), AnyOf(sizes_));
    return Clamp(b, b.MatMul(Clamp(b, x), Fit(b, Clamp(b, y), shape)));
  }

  ValueId ThroughContainers(const Builder& b, ValueId x, ValueId y) {
    const ir::Type& type = b.TypeOf(x);
    const ValueId first = b.ListSet(b.Zeros(ir::Type::List(type)), b.Int(1), x);
    const ValueId second = b.ListSet(first, b.Int(flag_), y);
    const ValueId record = b.Pack({second, y});
    const ValueId sum = IsFloat(dtype_) ? b.Sum(b.Pack({first, x}), record) : record;
    const Ids fields = b.Unpack(sum, std::vector{b.TypeOf(first), type});
    const ValueId element = b.ListGet(Below(2) == 0 ? fields[0] : first, b.Int(Below(3)));
    return b.Coerce(Below(4) == 0 ? fields[1] : element, type);
  }

  // Runs a few more nodes in a region, and makes an array of the given shape from them.
  ValueId Block(const Builder& b, Ids pool, ValueId x, int depth) {
    pool.push_back(x);
    Extend(b, pool, Below(4), depth);
    if (Below(2) == 0) return Update(b, x, pool.back());
    return Fit(b, pool.back(), b.TypeOf(x).shape());
  }

  ValueId Branch(const Builder& b, const Ids& pool, ValueId x, int depth) {
    const auto side = [&](const Builder& in) { return Ids{Block(in, pool, x, depth)}; };
    return If(b, b.Map(Formula::kEqual, {b.Int(flag_), b.Int(Below(2))}), side, side)[0];
  }

  ValueId Loop(const Builder& b, Ids pool, ValueId x, int depth) {
    const auto body = [&](const Builder& in, const Dim& /*counter*/, Ids carries) {
      pool.push_back(carries[1]);
      const ValueId next = Block(in, pool, carries[0], depth);
      return Below(2) == 0 ? Ids{next, carries[0]} : Ids{next, carries[1]};
    };
    const Dim count = AnyOf<Dim>({2, 3 * flag_});
    return Repeat(b, count, {x, Fit(b, Pick(pool), b.TypeOf(x).shape())}, body)[Below(4) == 0];
  }

  std::mt19937 random_;
  DType dtype_;
  Shape sizes_;
  Dim flag_;
};

}  // namespace

RandomProgram::RandomProgram(int seed) {
  const DType dtype = std::vector{kF64, kI32, kF32, kI64, kU8}[seed % 5];
  Graph graph;
  const Dim n = graph.Size();
  const Dim m = graph.Size();
  const Dim flag = graph.Size();
  Ids pool = {graph.Input(dtype, {n, m}), graph.Input(dtype, {m, 3}),
              graph.Input(dtype, {2, 20, n})};
  Generator(seed, dtype, {n, m, 1, 3, 16}, flag).Extend(graph.builder(), pool, 14, /*depth=*/2);
  program = graph.Return({pool[7], pool[11], pool[14], pool[15], pool[16]});
  for (const auto [rows, columns, bit] :
       {std::array<int64_t, 3>{0, 2, 1}, {1, 1, 0}, {3, 0, 0}, {5, 19, 1}, {17, 4, 0}}) {
    calls.push_back({Int(rows), Int(columns), Int(bit), Sample(dtype, {rows, columns}, 1),
                     Sample(dtype, {columns, 3}, 2), Sample(dtype, {2, 20, rows}, 3)});
  }
}

}  // namespace gnomon::graphs
