#include "gnomon/infer/top_level.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include "gnomon/infer/budget.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/dependence.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/report.h"

namespace gnomon::infer {
namespace {

using Statement = Module::Statement;

using graph::NodeId;

// What an import printed is no output of the entry's, so of a `print` only the effects run.
using Effects = std::optional<std::vector<NodeId>>;

Outcome Run(Context& c, const Statement& statement, const Effects& effects) {
  if (!effects) return Execute(c, statement.node);
  const auto goes_on = [&](NodeId id) {
    const graph::Node& node = (*c.frame)[id];
    if (node.op != graph::Op::kStarred) return static_cast<bool>(Evaluate(c, id));
    const Scoped site(c.site, {.span = node.span});
    const Term iterable = Evaluate(c, node.children[0]);
    return iterable && Collect(c, iterable);
  };
  return std::ranges::all_of(*effects, goes_on) ? FallThrough(c) : Outcome();
}

bool RunInOwnFrame(Context& c, Module& module, const Statement& statement, const Effects& effects,
                   std::map<std::string, ObjectId>& own) {
  for (const std::string& name : statement.binds) {
    if (CellOf(c.session, {&module, name})) continue;
    // It reads what another statement gave the name, too.
    const bool is_shared =
        module.BindersOf(name).size() > 1 && std::ranges::count(statement.mentions, name) > 0;
    own[name] =
        c.Allocate({.kind = Object::Kind::kCell,
                    .parts = {is_shared ? PlanCell(c.session, {&module, name}) : Unbound()}});
  }
  const Compound top_level{.routine = c.session.world.RoutineFor({statement.top_level, &module})};
  Frame frame = PushFrame(c, top_level, {});
  frame.own_globals = &own;
  const Scoped current(c.frame, &frame);
  Outcome outcome;
  if (!RunWithinBudget(c, module, &statement, {}, [&] { outcome = Run(c, statement, effects); })) {
    const AtNode at(c, *statement);
    Unsupported(c, "a statement that takes this long to analyse");
    return false;
  }
  if (!Enter(c, std::move(outcome))) return false;
  c.state.frames.pop_back();
  return true;
}

// Runs the needed statements of the user's modules, in the order in which Python imports them.
class Importer {
 public:
  explicit Importer(Context& c) : c_(c), world_(c.session.world), dependence_(c.session) {
    for (size_t cell = 0; cell < c.session.cell_count; ++cell) {
      Module* module = c.session.plan.cells[cell].first;
      module->MarkUsed();
      with_cells_.insert(module);
      library_has_state_ |= module->in_library();
    }
    for (Module& module : world_.modules()) {
      const bool is_imported = module.is_used() || world_.links().Covers(module);
      if (is_imported && !module.in_library() && !module.host_object())
        waiting_.emplace(module.name(), &module);
    }
  }

  // The modules that only functions import go first, from the last that came to light.
  bool Run() {
    const std::vector<std::string> roots = WithPackages(world_.main().name());
    std::set<const Module*> ordered;
    for (const std::string& name : roots) AddImported(name, ordered);
    std::vector<std::string> names;
    for (const Module& module : std::views::reverse(world_.modules())) {
      if (!ordered.contains(&module)) names.push_back(module.name());
    }
    names.insert(names.end(), roots.begin(), roots.end());
    return std::ranges::all_of(names, [&](const std::string& name) { return Import(name); });
  }

 private:
  void AddImported(const std::string& name, std::set<const Module*>& modules) const {
    const auto [first, last] = waiting_.equal_range(name);
    for (const auto& [key, module] : std::ranges::subrange(first, last)) {
      if (!modules.insert(module).second) continue;
      for (const Statement& statement : module->statements()) {
        for (const Statement::Import& import : statement.imports) AddImported(import.name, modules);
      }
    }
  }

  bool Import(const std::string& name) {
    while (const auto next = waiting_.extract(name)) {
      if (!Initialize(*next.mapped())) return false;
    }
    return true;
  }

  bool RunImports(const Statement& statement) {
    return std::ranges::all_of(
        statement.imports, [&](const Statement::Import& import) { return Import(import.name); });
  }

  // When only bugs are sought, a module that cannot be followed to its end is merely unknown.
  bool Initialize(Module& module) {
    Session& session = c_.session;
    const bool is_linked = world_.links().Covers(module);
    if (!is_linked && !std::ranges::all_of(module.statements(),
                                           [&](const Statement& s) { return RunImports(s); })) {
      return false;
    }
    if (module.is_script() || (!is_linked && !library_has_state_ && !with_cells_.contains(&module)))
      return true;
    const bool goes_on = world_.options().checks && &module != &world_.main();
    State before = goes_on ? c_.state : State();
    const Scoped current(session.initializing, &module);
    for (const Statement& statement : module.statements()) {
      if (!RunImports(statement)) return false;
      std::map<std::string, ObjectId> own;
      const size_t finding_count = session.findings.size();
      if (!dependence_.IsNeeded(module, statement) ||
          RunInOwnFrame(c_, module, statement, dependence_.NeededInPrint(module, statement), own))
        continue;
      if (session.findings.size() == finding_count && !session.plan_revised) {
        const Scoped site(c_.site, {.span = (*statement).span});
        Unsupported(c_, "a module whose top level never ends");
      }
      c_.state = std::move(before);
      return goes_on;
    }
    session.initialized.insert(&module);
    return true;
  }

  Context& c_;
  World& world_;
  Dependence dependence_;
  // A script that its package imports is two modules of one name.
  std::multimap<std::string, Module*> waiting_;
  std::set<const Module*> with_cells_;
  bool library_has_state_ = false;
};

}  // namespace

bool RunAlone(Context& c, Module& module, const Statement& statement,
              std::map<std::string, ObjectId>& own) {
  return RunInOwnFrame(c, module, statement, EffectsInPrint(module, statement), own);
}

bool InitializeGlobals(Context& c) {
  Session& session = c.session;
  session.world.links().Update();
  PlanGradientMode(session);
  for (size_t cell = 0; cell < session.cell_count; ++cell) NewCell(c);
  // The library's cells come first. Any of the user's modules may then change what they hold.
  for (size_t cell = 0; cell < session.cell_count; ++cell) {
    const auto [module, name] = Global(session.plan.cells[cell]);
    if (!module->in_library()) continue;
    std::map<std::string, ObjectId> own;
    if (!RunAlone(c, *module, *module->BindersOf(name).front(), own)) return false;
  }
  return (session.cell_count == 0 && !MaySetErrorMode(session.world)) || Importer(c).Run();
}

}  // namespace gnomon::infer
