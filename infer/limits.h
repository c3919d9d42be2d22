// Holds the values of a program against `Limits`.

#ifndef GNOMON_INFER_LIMITS_H_
#define GNOMON_INFER_LIMITS_H_

#include "gnomon/infer/context.h"

namespace gnomon::infer {

// The value of an expression, unless it is too large: then it is unknown, or the path ends.
Term WithinLimits(Context& c, Term value);

// Goes on only if an array of sizes that are known at run time is not too large. Nothing else would
// notice, since an array that is fused into its readers is never allocated.
bool RequireRoom(Context& c, const Shape& shape, DType dtype, bool is_view = false);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_LIMITS_H_
