#include "gnomon/infer/broadcast.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gnomon/infer/limits.h"
#include "gnomon/infer/numbers.h"

namespace gnomon::infer {
namespace {

Phrase Explain(Phrase heading, const Dim& a, const Dim& b, size_t from_end) {
  absl::StrAppend(&heading.text, "\naxis -", from_end, " is {} in one and {} in the other");
  heading.fields.insert(heading.fields.end(), {Int{a}, Int{b}});
  return heading;
}

// The truth of `size == 1`, or null if the size is not one that stretches.
Term MayStretch(Context& c, const Dim& size) {
  Term is_one = Test(c, Equal(size, 1));
  return IsHopeless(c, is_one) ? Term() : is_one;
}

// Requires that the sizes are equal, or that one of the alternatives holds.
bool RequireEqualOr(Context& c, const Dim& a, const Dim& b, const Terms& alternatives,
                    const Phrase& phrase) {
  if (std::ranges::none_of(alternatives, &Term::operator bool)) {
    return Require(c, Equal(a, b), Code::kShapeMismatch, phrase);
  }
  const ir::Builder builder = c.builder();
  ValueId fits = builder.Test(Equal(a, b));
  for (const Term& alternative : alternatives) {
    if (ConstantBool(alternative) == true) return true;
    if (alternative) fits = builder.Map(ir::Formula::kOr, {fits, alternative.As<Scalar>()->value});
  }
  return Require(c, ToPythonNumber(c, fits), Code::kShapeMismatch, phrase);
}

}  // namespace

std::optional<Shape> BroadcastShapes(Context& c, const Shape& a, const Shape& b,
                                     const Phrase& heading) {
  Shape shape = a.size() >= b.size() ? a : b;
  for (size_t k = std::min(a.size(), b.size()); k >= 1; --k) {
    const Dim& x = a[a.size() - k];
    const Dim& y = b[b.size() - k];
    Dim& size = shape[shape.size() - k];
    if (x == y || x == 1 || y == 1) {
      size = x == 1 ? y : x;
    } else if (c.state.facts.Proves(Equal(x, y))) {
      size = y.Complexity() < x.Complexity() ? y : x;
    } else {
      const Terms ones = {MayStretch(c, x), MayStretch(c, y)};
      if (!RequireEqualOr(c, x, y, ones, Explain(heading, x, y, k))) return std::nullopt;
      if (ones[0] && ones[1]) {
        size = c.state.facts.Simplify(Max(x, y) * Min(Min(x, y), 1));
      } else {
        size = ones[0] ? y : x;
      }
    }
  }
  // Three sizes of arrays that exist can have a product that overflows.
  const auto variables = [](const Shape& sizes) {
    return std::ranges::count(sizes, false, &Dim::is_constant);
  };
  const bool is_outer = variables(shape) > std::max({variables(a), variables(b), ptrdiff_t{2}});
  if (is_outer && !RequireRoom(c, shape, kBool)) return std::nullopt;
  return shape;
}

bool RequireBroadcast(Context& c, const Shape& from, const Shape& to, const Phrase& heading) {
  if (from.size() > to.size()) {
    Fail(c, Code::kShapeMismatch, heading);
    return false;
  }
  for (size_t k = from.size(); k >= 1; --k) {
    const Dim& x = from[from.size() - k];
    const Dim& y = to[to.size() - k];
    if (x == y || x == 1 || c.state.facts.Proves(Equal(x, y))) continue;
    if (!RequireEqualOr(c, x, y, {MayStretch(c, x)}, Explain(heading, x, y, k))) return false;
  }
  return true;
}

ir::AxisMap BroadcastWindow(const Context& c, const Shape& from, const Shape& to) {
  ir::AxisMap window = ir::AxisMap::Broadcast(from, to);
  for (size_t k = 0; k < from.size(); ++k) {
    ir::AxisMap::Index& index = window.indices[k];
    if (index.axis == ir::AxisMap::kFixed || from[k] == to[index.axis]) continue;
    if (!c.state.facts.Proves(Equal(from[k], to[index.axis]))) index.step = Min(from[k] - 1, 1);
  }
  return window;
}

}  // namespace gnomon::infer
