#include "gnomon/infer/limits.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

Phrase NoRoom(const Limits& limits, const Shape& shape) {
  return {"cannot allocate an array of the shape {}, which takes " +
              limits.Exceeding(&Limits::array_bytes, "bytes"),
          {TupleOfSizes(shape)}};
}

// An array that takes no memory, being a view or empty, must still have a size that does not
// overflow.
double TooManyBytes(const Limits& limits, bool takes_memory) {
  return takes_memory ? limits.array_bytes + 1 : 0x1p63;
}

bool HasNoRoom(const Limits& limits, const Shape& shape, DType dtype, bool is_view) {
  double bytes = SizeOf(dtype);
  bool may_be_empty = false;
  for (const Dim& size : shape) {
    const int64_t known = size.AsConstant().value_or(0);
    may_be_empty |= known <= 0;
    bytes *= std::max<double>(known, 1);
  }
  return bytes >= TooManyBytes(limits, !may_be_empty && !is_view);
}

Term ArrayWithinLimits(Context& c, const Limits& limits, Term array) {
  const Shape& shape = array.As<Array>()->shape();
  const auto is_too_long = [&](const Dim& size) {
    return size.Complexity() > limits.dimension_size;
  };
  if (std::ranges::any_of(shape, is_too_long)) {
    return Unsupported(
        c, "a size whose formula has " + limits.Exceeding(&Limits::dimension_size, "symbols"));
  }
  if (shape.size() > kMaxRank && !c.frame->in_library()) {
    return Fail(c, Code::kBadValue, {absl::StrCat("an array has at most ", kMaxRank, " axes")});
  }
  const bool is_view = array.As<Array>()->access != Array::Access::kOwner;
  if (!HasNoRoom(limits, shape, DTypeOf(c, array), is_view)) return array;
  return Fail(c, Code::kOutOfMemory, NoRoom(limits, shape));
}

}  // namespace

Term WithinLimits(Context& c, Term value) {
  if (!value) return value;
  const Limits& limits = c.session.limits();
  if (value.Is<Array>()) return ArrayWithinLimits(c, limits, std::move(value));
  const Object* list = c.ObjectOf(value, Object::Kind::kList);
  if ((list != nullptr ? std::ssize(list->parts) : value.weight()) > limits.type_size) {
    return Unsupported(c, "a value of " + limits.Exceeding(&Limits::type_size, "parts"));
  }
  if (value.height() > limits.nesting) {
    return Unsupported(c, "a value of " + limits.Exceeding(&Limits::nesting, "levels"));
  }
  return value;
}

bool RequireRoom(Context& c, const Shape& shape, DType dtype, bool is_view) {
  const Limits& limits = c.session.limits();
  const ir::Builder b = c.builder();
  ValueId bytes = b.Constant(kF64, SizeOf(dtype));
  for (const Dim& size : shape) {
    bytes = b.Map(ir::Formula::kMultiply, {bytes, b.Convert(b.Int(size), kF64)});
  }
  const ValueId fits =
      b.Map(ir::Formula::kLess, {bytes, b.Constant(kF64, TooManyBytes(limits, !is_view))});
  const Term truth = Scalar{.dtype = kBool, .weak = true, .value = fits};
  return Require(c, truth, Code::kOutOfMemory, NoRoom(limits, shape));
}

}  // namespace gnomon::infer
