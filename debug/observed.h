// Runs that the debugger watches. They use the reference interpreter.

#ifndef GNOMON_DEBUG_OBSERVED_H_
#define GNOMON_DEBUG_OBSERVED_H_

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gnomon/backend/backend.h"
#include "gnomon/backend/reference/observer.h"
#include "gnomon/ir/program.h"

namespace gnomon::debug {

// Runs the program once, and tells the observer of each step.
using ObservedRun = std::function<absl::StatusOr<std::vector<Leaf>>(reference::Observer&)>;
// Carries out one call, by making that run with an observer of its choice.
using Supervisor = std::function<absl::StatusOr<std::vector<Leaf>>(const ObservedRun&)>;

std::unique_ptr<Executable> Supervised(std::shared_ptr<const ir::Program> program,
                                       Supervisor supervisor);

// Whether the datum is a scalar or an array.
bool HasElements(const reference::Datum& datum);
// Those elements.
Tensor ElementsOf(reference::Datum datum);

}  // namespace gnomon::debug

#endif  // GNOMON_DEBUG_OBSERVED_H_
