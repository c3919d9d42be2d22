// A backend may return the elements of an argument, or the same ones twice. A caller gets its own.

#ifndef GNOMON_PIPELINE_SEPARATION_H_
#define GNOMON_PIPELINE_SEPARATION_H_

#include <span>

#include "absl/status/status.h"
#include "gnomon/backend/backend.h"

namespace gnomon::binding {

// Either may be null.
bool Overlap(const Tensor* a, const Tensor* b);

// Copies each result that shares elements with an argument, or perhaps with an earlier result.
absl::Status Separate(std::span<Leaf> results, std::span<const Leaf> arguments,
                      bool from_each_other);

}  // namespace gnomon::binding

#endif  // GNOMON_PIPELINE_SEPARATION_H_
