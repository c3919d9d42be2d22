// The user's functions, each analysed once for each signature and emitted as one function.
//
// A signature holds the forms, constants and aliasing of the arguments, the formulas of their sizes
// up to the names of symbols, and the facts about those symbols. It holds nothing else of the
// caller. recursion.h sees to it that a recursion has finitely many.

#ifndef GNOMON_INFER_INSTANCE_H_
#define GNOMON_INFER_INSTANCE_H_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "gnomon/infer/context.h"

namespace gnomon::infer {

struct Instance {
  // A size, an integer or another number among the arguments. A variable one is empty.
  using Leaf = std::variant<Dim, std::optional<Number>>;

  ir::FunctionId id{};
  std::string outline;
  std::vector<Leaf> leaves;
  // What the call that made the instance passes for each symbol among the parameters.
  std::map<ValueId, Dim> arguments;
  // The objects that the arguments reach have the ids below this.
  ObjectId object_count = 0;

  bool in_progress = true;
  bool is_recursive = false;

  // What a call does; while in progress, what a recursive call is assumed to do.
  std::optional<State> exit;     // Empty if it never returns.
  std::vector<ValueId> results;  // The values in `exit` that the function returns.
  std::vector<Condition> learnt;
  std::map<ValueId, SymbolInfo::Kind> kinds;
  std::set<ObjectId> written;
  Findings findings;
  bool needs_constant = false;
  Log log;
  bool has_effects = false;  // Beyond `written`.
  std::set<ValueId> in_question;
  bool has_unknown_branches = false;
  bool is_guessing = false;
};

Term CallInstance(Context& c, const Term& closure, const Terms& parameters);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_INSTANCE_H_
