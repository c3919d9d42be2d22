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
#include "gnomon/infer/star_imports.h"

namespace gnomon::infer {
namespace {

using Statement = Module::Statement;
using Names = std::set<std::string>;

using graph::Node;
using graph::NodeId;
using graph::Op;

bool HasCall(const graph::Body& body, NodeId id) {
  return id != graph::kAbsent &&
         (body[id].op == Op::kCall || body[id].function != nullptr ||
          std::ranges::any_of(body[id].children, [&](NodeId part) { return HasCall(body, part); }));
}

// If the statement is a `print`, those of its arguments that may change an object.
std::optional<std::vector<NodeId>> CallsInPrint(Module& module, const Statement& statement) {
  const graph::Body& body = statement.top_level->body();
  if ((*statement).op != Op::kEvaluate) return std::nullopt;
  const Node& call = body[(*statement).children[0]];
  if (call.op != Op::kCall || body[call.children[0]].op != Op::kVariable ||
      body[call.children[0]].name != "print" || !module.BindersOf("print").empty()) {
    return std::nullopt;
  }
  std::vector<NodeId> calls;
  for (const NodeId id : std::span(call.children).subspan(1)) {
    const Op op = body[id].op;
    const bool is_wrapped = op == Op::kKeyword || op == Op::kStarred || op == Op::kDoubleStarred;
    if (HasCall(body, id)) calls.push_back(is_wrapped ? body[id].children[0] : id);
  }
  return calls;
}

// The globals that a class body reads as it runs, unlike those of its methods.
void AddReadsOfClass(const graph::Function& function, std::vector<std::string>& names) {
  for (const Node& node : function.body().nodes) {
    if (node.op == Op::kVariable && node.variable.scope == graph::Variable::Scope::kGlobal)
      names.push_back(node.name);
    if (node.op == Op::kClass) AddReadsOfClass(*node.function, names);
    if (node.function != nullptr &&
        node.function->header().kind == graph::Function::Kind::kComprehension) {
      const std::vector<std::string>& globals = node.function->header().globals;
      names.insert(names.end(), globals.begin(), globals.end());
    }
  }
}

// The names through which the statement may change an object. A definition runs none of the
// functions that it defines.
Names MayChange(Module& module, const Statement& statement) {
  if (const auto calls = CallsInPrint(module, statement); calls && calls->empty()) return {};
  const Node* value = statement.AssignedValue();
  if (value != nullptr && value->op == Op::kClass) {
    std::vector<std::string> names;
    AddReadsOfClass(*value->function, names);
    return module.Reach(std::move(names));
  }
  if (value == nullptr || value->op != Op::kFunction) return module.Reach(statement);
  const auto has_call = [&](NodeId id) { return HasCall(statement.top_level->body(), id); };
  return std::ranges::any_of(value->children, has_call) ? module.Reach(statement.mentions)
                                                        : Names();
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
  const auto is_imported = [&](const Global& cell) {
    return cell.first == &module &&
           ExporterOf(session.world, statement.star_imports, cell.second, module) != nullptr;
  };
  if (!statement.star_imports.empty() && std::ranges::any_of(session.plan.cells, is_imported))
    return true;
  const Names reached = MayChange(module, statement);
  if (reached.empty()) return false;
  return std::ranges::any_of(reached, has_cell) ||
         MayUseLibraryCell(session, module, statement, reached);
}

// What an import printed is no output of the entry's.
Outcome Run(Context& c, Module& module, const Statement& statement) {
  const std::optional<std::vector<NodeId>> calls = CallsInPrint(module, statement);
  if (!calls) return Execute(c, statement.node);
  const auto goes_on = [&](NodeId id) { return static_cast<bool>(Evaluate(c, id)); };
  return std::ranges::all_of(*calls, goes_on) ? FallThrough(c) : Outcome();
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
  if (!RunWithinBudget(c, module, &statement, {}, [&] { outcome = Run(c, module, statement); })) {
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
