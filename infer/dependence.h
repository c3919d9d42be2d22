// Which top-level statements must run to fill the cells of the plan (globals.h).

#ifndef GNOMON_INFER_DEPENDENCE_H_
#define GNOMON_INFER_DEPENDENCE_H_

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/infer/reach.h"
#include "gnomon/infer/session.h"

namespace gnomon::infer {

// PyTorch's mode of gradients counts as on while it has no cell, and a top level may turn it off.
void PlanGradientMode(Session& session);

// Whether a top-level statement of the user's modules spells a call of a function of this name.
bool TopLevelCalls(World& world, std::string_view function);
// If so, some statement is needed even by a plan without cells.
bool MaySetErrorMode(World& world);

class Dependence {
 public:
  explicit Dependence(const Session& session);

  // Whether the statement binds a global that has a cell, may change what one holds, or may set
  // NumPy's treatment of errors.
  bool IsNeeded(Module& module, const Module::Statement& statement);
  // The same of each of its `EffectsInPrint`.
  std::optional<std::vector<graph::NodeId>> NeededInPrint(Module& module,
                                                          const Module::Statement& statement);

 private:
  bool TouchesCell(Module& module, const Module::Statement& statement);
  bool MayChangeCell(Module& module, const Module::Statement& statement, graph::NodeId part,
                     const std::vector<std::string>& names);
  bool MayUseLibraryCell(const Module& module, const Reach::Marks& marks) const;
  bool MayImportNeeded(const Module::Statement& statement, std::set<const Module*>& seen);

  const Session& session_;
  std::vector<std::vector<std::string_view>> modules_with_state_;
  Reach reach_;
};

// If the statement is a `print`, the parts of its arguments that may change an object, be it
// through a call, a property or a `defaultdict`. One may be a kStarred, which uses up an iterator.
std::optional<std::vector<graph::NodeId>> EffectsInPrint(Module& module,
                                                         const Module::Statement& statement);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_DEPENDENCE_H_
