// The globals of modules.
//
// A global that one statement binds to a static value is evaluated when it is first read, and the
// rest of its module is never looked at. Any other lives in a cell, and the top-level statements
// that bind or can reach it (dependence.h) run, in their order, before the entry does.

#ifndef GNOMON_INFER_GLOBALS_H_
#define GNOMON_INFER_GLOBALS_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "gnomon/infer/context.h"

namespace gnomon::infer {

// Null if the module does not have the name. The value may be, or include, `Unbound()`.
Term FindGlobal(Context& c, Module& module, const std::string& name);

// Interprets in a function that is thrown away, and in which the cells are unknown.
Term InScratchFunction(Context& reader, absl::FunctionRef<Term(Context&)> interpret);

ObjectId NewCell(Context& c);
Term StoreInCell(Context& c, ObjectId id, const Term& value);
std::optional<ObjectId> CellOf(const Session& session, const Global& global);
// Gives the global a cell from the next attempt on. Returns unknown.
Term PlanCell(Session& session, const Global& global);
// The cell that holds a global of the current frame's module, if it has one.
std::optional<ObjectId> CellInSight(const Context& c, const std::string& name);
// The cell of a global. If this attempt has none, the next will.
std::optional<ObjectId> CellFor(Session& session, const Global& global);
// The same for a global of the current frame's module.
std::optional<ObjectId> CellToAssign(Context& c, const std::string& name);

// A definition that the library is known to have.
Term LibraryGlobal(Context& c, std::string_view module, std::string_view name);
Class* LibraryClass(Context& c, std::string_view module, std::string_view name);

Term Import(Context& c, const std::string& name);
Term ModuleAttribute(Context& c, Module& module, const std::string& name);
// For one of the user's modules.
Term StoreModuleAttribute(Context& c, Module& module, const std::string& name, const Term& value);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_GLOBALS_H_
