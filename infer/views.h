// Arrays as views of buffers. A read looks at the buffer's current version, and a write makes the
// next one, which is how mutation leaves the program.

#ifndef GNOMON_INFER_VIEWS_H_
#define GNOMON_INFER_VIEWS_H_

#include <optional>
#include <vector>

#include "gnomon/infer/context.h"

namespace gnomon::infer {

// Whether the term is an array or a number of any kind.
bool IsNumeric(const Term& term);
// For such a term.
DType DTypeOf(const Context& c, const Term& term);
Shape ShapeOf(const Term& term);
ValueId Read(Context& c, const Term& term);
// For a number.
ValueId ValueOf(const ir::Builder& b, const Term& number);

// The buffer's description, with the dtype that the array has.
abstract::Array ElementsSeenBy(const Object& buffer, const Array& array);
// The array's elements, where they are defined only if the conditions hold. It may be opaque.
ValueId ReadIf(const ir::Builder& b, const std::vector<Condition>& guard, const Object& buffer,
               const Array& array);
// One of two values of any one type, up to sizes.
ValueId Either(const ir::Builder& b, ValueId condition, ValueId then, ValueId otherwise);
// The same value, as a symbol of its own of which nothing is known.
ValueId Disguise(const ir::Builder& b, ValueId value);

// A new array that holds `value`.
Term NewArray(Context& c, ValueId value, Layout layout = {});
// A NumPy scalar.
Term NewScalar(Context& c, ValueId value);
// What an operation returns: a NumPy scalar if the value has no axes, and else a new array.
Term NewResult(Context& c, ValueId value, Layout layout = {});
// A new array or number like `x`, which is not an `int`, that holds `value`.
Term Holding(Context& c, const Term& x, ValueId value);

Array ViewOf(Array array, const ir::AxisMap& window);
// `value` has the array's dtype, and its shape or none. Returns false if the path ends.
bool Write(Context& c, const Array& array, ValueId value);

// Marks two arrays as separate here though they may share memory in NumPy, so that a write to
// either is noticed.
void CastDoubt(Context& c, const Array& original, const Array& copy);

// The distance in memory, in elements, between neighbours along each axis, if that is known.
std::optional<Shape> StridesOf(const Object& buffer, const Array& array);
// The order of the axes that NumPy gives a result computed from the array.
Layout LayoutOf(const Object& buffer, const Array& array);
// The layout of a dense buffer that reshapes just as the array does.
Layout LayoutOfCopy(const Object& buffer, const Array& array);
// NumPy's `reshape`, to a shape of the same size: a view if the strides allow, or else a copy. With
// `contiguous`, as in `ravel`, it is a view only of a contiguous array.
Term Reshape(Context& c, const Array& array, const Shape& shape, bool contiguous);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_VIEWS_H_
