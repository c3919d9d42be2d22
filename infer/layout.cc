// Where NumPy would put an array's elements. Gnomon stores every buffer in C order; the layout only
// decides whether a reshaped array shares its elements with the original.

#include "gnomon/infer/layout.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "gnomon/infer/control.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

Shape DenseStrides(const Shape& shape, const std::vector<int>& order) {
  Shape strides(shape.size());
  Dim stride = 1;
  for (auto axis = order.rbegin(); axis != order.rend(); ++axis) {
    strides[*axis] = std::exchange(stride, stride * shape[*axis]);
  }
  return strides;
}

// The conditions under which neighbouring axes lie one after the other in memory.
std::vector<Condition> Seams(const Shape& shape, const Shape& strides, size_t begin, size_t end) {
  std::vector<Condition> seams;
  std::optional<size_t> outer;
  for (size_t axis = begin; axis < end; ++axis) {
    if (shape[axis] == 1) continue;
    if (outer) seams.push_back(Equal(strides[*outer], shape[axis] * strides[axis]));
    outer = axis;
  }
  return seams;
}

// A reshape, as the strides that it gives if it is a view, and what has to hold for that.
struct Regrouping {
  Shape strides;
  std::vector<Condition> seams;
  // If one of these happens to hold, NumPy cuts a run in two, and needs one seam less.
  std::vector<Condition> other_cuts;
};

// Pairs off runs of old and of new axes that have the same product, as NumPy does.
Regrouping Regroup(const Shape& from, const Shape& strides, const Shape& to) {
  Regrouping result{.strides = Shape(to.size())};
  for (size_t i = 0, j = 0; i < from.size() && j < to.size();) {
    size_t i_end = from.size();
    size_t j_end = to.size();
    for (size_t m = from.size(); m > i; --m) {
      for (size_t n = to.size(); n > j; --n) {
        if (Product({&from[i], m - i}) != Product({&to[j], n - j})) continue;
        i_end = m;
        j_end = n;
      }
    }
    for (Condition& seam : Seams(from, strides, i, i_end)) {
      if (seam.AsConstant() != true) result.seams.push_back(std::move(seam));
    }
    for (size_t m = i + 1; m < i_end; ++m) {
      for (size_t n = j + 1; n < j_end; ++n) {
        const Condition cut = Equal(Product({&from[i], m - i}), Product({&to[j], n - j}));
        if (!cut.AsConstant()) result.other_cuts.push_back(cut);
      }
    }
    size_t innermost = i_end - 1;
    while (innermost > i && from[innermost] == 1) --innermost;
    Dim stride = strides[innermost];
    for (size_t n = j_end; n-- > j;) result.strides[n] = std::exchange(stride, stride * to[n]);
    i = i_end;
    j = j_end;
  }
  return result;
}

bool IsDense(const Shape& shape, const Shape& strides, const Layout& layout) {
  const Shape dense = DenseStrides(shape, layout.Order(std::ssize(shape)));
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] != 1 && strides[axis] != dense[axis]) return false;
  }
  return true;
}

// A stride, for sizes that are large and in no special relation.
int64_t TypicalMagnitude(const Dim& stride) {
  return std::abs(stride.Evaluate([](const Symbol&) { return int64_t{101}; }));
}

bool IsOnlyUnitAxesChange(Shape from, Shape to) {
  std::erase(from, 1);
  std::erase(to, 1);
  return from == to;
}

// The same elements with axes of size one added or dropped. That is always a view.
ir::AxisMap UnitAxesWindow(const Shape& from, const Shape& to) {
  ir::AxisMap window{.sizes = to};
  int axis = 0;
  for (const Dim& size : from) {
    while (size != 1 && to[axis] == 1) ++axis;
    window.indices.push_back(size == 1 ? ir::AxisMap::Index() : ir::AxisMap::Index{0, axis++, 1});
  }
  return window;
}

Array ReshapedView(Array view, const Shape& shape) {
  const Array::Stage& last = view.stages.back();
  if (view.stages.size() > 1 && last.window == ir::AxisMap::Identity(last.shape)) {
    view.stages.pop_back();
  }
  if (view.shape() != shape) view.stages.push_back({shape, ir::AxisMap::Identity(shape)});
  view.access = std::max(view.access, Array::Access::kView);
  return view;
}

// For a reshape with seams that are open, or not known. A copy is certain if some seam fails, no
// axis has size one and there is no other way to regroup. Short of that it is a copy with a doubt,
// until a write shows that it matters.
Term CopyOrView(Context& c, const Array& array, const Shape& shape, bool contiguous,
                const std::optional<Regrouping>& regrouping) {
  const auto copy = [&] { return NewArray(c, c.builder().Reshape(Read(c, array), shape)); };
  const Shape& sizes = array.shape();
  std::vector<Condition> needed;
  if (regrouping) {
    needed.push_back(!regrouping->seams.front());
    for (const Condition& cut : regrouping->other_cuts) needed.push_back(!cut);
    for (const Dim& size : sizes) {
      if (size != 1) needed.push_back(NotEqual(size, 1));
    }
    std::erase_if(needed, [&](const Condition& fact) { return c.state.facts.Proves(fact); });
    if (needed.empty()) return copy();
  }
  if (!regrouping || !c.session.plan.IsExact(c.site.span)) {
    Term doubted = copy();
    CastDoubt(c, array, *doubted.As<Array>());
    return doubted;
  }
  // A matrix with one row or one column reshapes as a vector does.
  for (int axis = 0; axis < 2 && array.rank() == 2; ++axis) {
    if (std::ranges::count(needed, NotEqual(sizes[axis], 1)) == 0 || sizes[axis] == 1) continue;
    const Array thin = ViewOf(array, ir::AxisMap::Slice(sizes, axis, 0, 1));
    return Select(
        c, Test(c, Equal(sizes[axis], 1)), [&] { return Reshape(c, thin, shape, contiguous); },
        [&] { return Reshape(c, array, shape, contiguous); });
  }
  Facts unless_empty = c.state.facts;
  for (const Dim& size : sizes) unless_empty.Assume(AtLeast(size, 1));
  const Phrase phrase{"Gnomon cannot handle a write where this reshape may or may not be a view"};
  for (const Condition& fact : needed) {
    if (!unless_empty.Proves(fact) && !Require(c, fact, Code::kUnsupported, phrase)) return {};
  }
  return copy();
}

}  // namespace

std::optional<Shape> StridesOf(const Object& buffer, const Array& array) {
  const abstract::Array& elements = buffer.elements;
  if (!elements.layout.is_known()) return std::nullopt;
  Shape shape = elements.shape;
  Shape strides = DenseStrides(shape, elements.layout.Order(std::ssize(shape)));
  if (array.part == Array::Part::kReal || array.part == Array::Part::kImag) {
    for (Dim& stride : strides) stride = stride * 2;
  }
  for (const auto& [reshaped, window] : array.stages) {
    if (&window != &array.stages.front().window)
      strides = Regroup(shape, strides, reshaped).strides;
    Shape next(window.sizes.size());
    for (size_t axis = 0; axis < window.indices.size(); ++axis) {
      const ir::AxisMap::Index& index = window.indices[axis];
      if (index.axis == ir::AxisMap::kFixed) continue;
      next[index.axis] = next[index.axis] + index.step * strides[axis];
    }
    shape = window.sizes;
    strides = std::move(next);
  }
  return strides;
}

Layout LayoutOf(const Object& buffer, const Array& array) {
  const Shape& shape = array.shape();
  if (std::ranges::count(shape, 1) + 1 >= array.rank()) return {};
  const std::optional<Shape> strides = StridesOf(buffer, array);
  if (!strides) return Layout::Unknown();
  // Axes that do not advance stay where they are.
  std::vector<int> order = Layout().Order(array.rank());
  std::vector<int> places = order;
  std::erase_if(places, [&](int axis) { return shape[axis] == 1 || (*strides)[axis] == 0; });
  std::vector<int> sorted = places;
  std::ranges::stable_sort(sorted, std::greater(),
                           [&](int axis) { return TypicalMagnitude((*strides)[axis]); });
  for (size_t i = 0; i < places.size(); ++i) order[places[i]] = sorted[i];
  return Layout::WithOrder(std::move(order));
}

Layout LayoutOfCopy(const Object& buffer, const Array& array) {
  const std::optional<Shape> strides = StridesOf(buffer, array);
  const Layout layout = LayoutOf(buffer, array);
  return strides && IsDense(array.shape(), *strides, layout) ? layout : Layout::Unknown();
}

std::optional<std::vector<Condition>> OpenSeams(const Context& c, const Array& array,
                                                const Shape& shape) {
  if (IsOnlyUnitAxesChange(array.shape(), shape)) return std::vector<Condition>();
  const std::optional<Shape> strides = StridesOf(c[array.buffer], array);
  if (!strides) return std::nullopt;
  std::vector<Condition> seams = Regroup(array.shape(), *strides, shape).seams;
  std::erase_if(seams, [&](const Condition& seam) { return c.state.facts.Proves(seam); });
  return seams;
}

Term Reshape(Context& c, const Array& array, const Shape& shape, bool contiguous) {
  if (!contiguous && IsOnlyUnitAxesChange(array.shape(), shape)) {
    return ViewOf(array, UnitAxesWindow(array.shape(), shape));
  }
  std::optional<Regrouping> regrouping;
  if (const std::optional<Shape> strides = StridesOf(c[array.buffer], array)) {
    regrouping = Regroup(array.shape(), *strides, shape);
    if (contiguous && !shape.empty() && shape.back() != 1) {
      regrouping->seams.push_back(Equal(regrouping->strides.back(), 1));
    }
    std::erase_if(regrouping->seams,
                  [&](const Condition& seam) { return c.state.facts.Proves(seam); });
  }
  if (regrouping && regrouping->seams.empty()) return ReshapedView(array, shape);
  return CopyOrView(c, array, shape, contiguous, regrouping);
}

}  // namespace gnomon::infer
