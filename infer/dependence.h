// Which top-level statements must run to fill the cells of the plan (globals.h).

#ifndef GNOMON_INFER_DEPENDENCE_H_
#define GNOMON_INFER_DEPENDENCE_H_

#include <optional>
#include <vector>

#include "gnomon/infer/session.h"

namespace gnomon::infer {

// Whether the statement binds a global that has a cell, or may change what one holds.
bool IsNeeded(const Session& session, Module& module, const Module::Statement& statement);

// If the statement is a `print`, those of its arguments that may change an object.
std::optional<std::vector<graph::NodeId>> CallsInPrint(Module& module,
                                                       const Module::Statement& statement);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_DEPENDENCE_H_
