// The interpreter recurses as the program nests, so it runs on a thread of its own.

#ifndef GNOMON_INFER_DEEP_STACK_H_
#define GNOMON_INFER_DEEP_STACK_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace gnomon::infer {

// Also turns a lack of memory into a status.
absl::Status RunWithDeepStack(absl::FunctionRef<absl::Status()> task);

// Within such a task: whether only enough is left for one walk over a value.
bool IsStackLow();

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_DEEP_STACK_H_
