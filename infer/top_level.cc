#include "gnomon/infer/top_level.h"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "gnomon/infer/budget.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/report.h"

namespace gnomon::infer {
namespace {

using Statement = Module::Statement;
using Names = std::set<std::string>;

// The names that running the statement may read, through the functions that it may call too.
Names Reach(Module& module, const Statement& statement) {
  Names reached(statement.mentions.begin(), statement.mentions.end());
  std::vector<std::string> pending(reached.begin(), reached.end());
  const auto add = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (reached.insert(name).second) pending.push_back(name);
    }
  };
  if (!reached.empty()) add(statement.defers);
  while (!pending.empty()) {
    const std::string name = std::move(pending.back());
    pending.pop_back();
    for (const Statement* binder : module.BindersOf(name)) {
      add(binder->defers);
      add(binder->mentions);
    }
  }
  return reached;
}

// Whether the statement may use the state of a library module, as `np.random.seed(0)` does. To get
// there, it and the definitions that it reaches must spell out each part of the module's name, or
// else the method by which SciPy's distributions draw from NumPy's state.
bool MayUseLibraryCell(const Session& session, Module& module, const Statement& statement,
                       const Names& reached) {
  const auto is_spelled = [&](std::string_view word) {
    const auto spells = [&](const Statement* s) {
      return absl::StrContains((**s).span.text(), word);
    };
    return spells(&statement) || std::ranges::any_of(reached, [&](const std::string& name) {
             return std::ranges::any_of(module.BindersOf(name), spells);
           });
  };
  return std::ranges::any_of(session.plan.cells, [&](const Global& cell) {
    if (!cell.first->in_library()) return false;
    const std::vector<std::string_view> parts = absl::StrSplit(cell.first->name(), '.');
    return std::ranges::all_of(parts, is_spelled) || is_spelled(".rvs");
  });
}

bool IsNeeded(const Session& session, Module& module, const Statement& statement) {
  const auto has_cell = [&](const std::string& name) {
    return CellOf(session, {&module, name}).has_value();
  };
  if (std::ranges::any_of(statement.binds, has_cell)) return true;
  // Defining a function or printing changes no object.
  const graph::Body& body = statement.top_level->body();
  if ((*statement).op == graph::Op::kAssign || (*statement).op == graph::Op::kEvaluate) {
    const graph::Node& value = body[(*statement).children[0]];
    if (value.op == graph::Op::kFunction || value.op == graph::Op::kClass) return false;
    if (value.op == graph::Op::kCall && body[value.children[0]].name == "print") return false;
  }
  const Names reached = Reach(module, statement);
  return std::ranges::any_of(reached, has_cell) ||
         MayUseLibraryCell(session, module, statement, reached);
}

// Lists a module after those that it imports, as Python finishes them.
void Order(Module& module, std::map<std::string_view, Module*>& unvisited,
           std::vector<Module*>& order) {
  if (unvisited.erase(module.name()) == 0) return;
  for (const std::string& name : module.imports()) {
    if (const auto next = unvisited.find(name); next != unvisited.end())
      Order(*next->second, unvisited, order);
  }
  order.push_back(&module);
}

std::vector<Module*> InOrderOfImport(World& world) {
  std::map<std::string_view, Module*> unvisited;
  for (Module& module : world.modules()) {
    if (!module.in_library() && !module.host_object()) unvisited[module.name()] = &module;
  }
  // A function's own imports are not listed, and come to light after the module that has it.
  std::vector<Module*> order;
  for (Module& module : std::views::reverse(world.modules())) {
    const bool runs = !module.in_library() && !module.host_object();
    if (runs && &module != &world.main()) Order(module, unvisited, order);
  }
  std::erase(order, &world.main());
  order.push_back(&world.main());
  return order;
}

// When only bugs are sought, a module that cannot be followed to its end is merely unknown.
bool Initialize(Context& c, Module& module) {
  const bool goes_on = c.session.world.options().checks && &module != &c.session.world.main();
  State before = goes_on ? c.state : State();
  const Scoped current(c.session.initializing, &module);
  for (const Statement& statement : module.statements()) {
    std::map<std::string, ObjectId> own;
    const size_t finding_count = c.session.findings.size();
    if (!IsNeeded(c.session, module, statement) || RunAlone(c, module, statement, own)) continue;
    if (c.session.findings.size() == finding_count && !c.session.plan_revised) {
      const Scoped site(c.site, {.span = (*statement).span});
      Unsupported(c, "a module whose top level never ends");
    }
    c.state = std::move(before);
    return goes_on;
  }
  c.session.initialized.insert(&module);
  return true;
}

}  // namespace

bool RunAlone(Context& c, Module& module, const Statement& statement,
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
  if (!RunWithinBudget(c, module, &statement, {}, [&] { outcome = Execute(c, statement.node); })) {
    const AtNode at(c, *statement);
    Unsupported(c, "a statement that takes this long to analyse");
    return false;
  }
  if (!Enter(c, std::move(outcome))) return false;
  c.state.frames.pop_back();
  return true;
}

bool InitializeGlobals(Context& c) {
  Session& session = c.session;
  std::set<Module*> with_cells;
  for (size_t cell = 0; cell < session.cell_count; ++cell) {
    NewCell(c);
    with_cells.insert(session.plan.cells[cell].first);
  }
  // The library's cells come first. Any of the user's modules may then change what they hold.
  bool library_has_state = false;
  for (size_t cell = 0; cell < session.cell_count; ++cell) {
    const auto [module, name] = Global(session.plan.cells[cell]);
    if (!module->in_library()) continue;
    library_has_state = true;
    std::map<std::string, ObjectId> own;
    if (!RunAlone(c, *module, *module->BindersOf(name).front(), own)) return false;
  }
  return std::ranges::all_of(InOrderOfImport(session.world), [&](Module* module) {
    const bool is_needed =
        !module->is_script() && (library_has_state || with_cells.contains(module));
    return !is_needed || Initialize(c, *module);
  });
}

}  // namespace gnomon::infer
