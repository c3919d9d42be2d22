#include "gnomon/infer/dependence.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/star_imports.h"
#include "gnomon/infer/syntax.h"

namespace gnomon::infer {
namespace {

using graph::Node;
using graph::NodeId;
using graph::Op;
using Statement = Module::Statement;
using Names = std::vector<std::string>;

bool HasCall(const graph::Body& body, NodeId id) {
  return id != graph::kAbsent &&
         (body[id].op == Op::kCall || body[id].function != nullptr ||
          std::ranges::any_of(body[id].children, [&](NodeId part) { return HasCall(body, part); }));
}

// The globals that a class body reads as it runs, unlike those of its methods.
void AddReadsOfClass(const graph::Function& function, Names& names) {
  for (const Node& node : function.body().nodes) {
    if (IsGlobal(node)) names.push_back(node.name);
    if (node.op == Op::kClass) AddReadsOfClass(*node.function, names);
    if (node.function != nullptr &&
        node.function->header().kind == graph::Function::Kind::kComprehension) {
      const std::vector<std::string>& globals = node.function->header().globals;
      names.insert(names.end(), globals.begin(), globals.end());
    }
  }
}

// Whether making the class may run a function that it defines. An enumeration makes its members.
bool MayRunOwnCode(const graph::Body& body, const Node& definition) {
  const graph::Body& inner = definition.function->body();
  const auto calls_own = [&](const Node& node) {
    if (node.op != Op::kCall) return false;
    const Node& callee = inner[node.children[0]];
    return callee.function != nullptr || (callee.op == Op::kVariable && !IsGlobal(callee));
  };
  const auto is_active = [&](NodeId base) {
    return HasCall(body, base) || body[base].name.ends_with("Enum");
  };
  return std::ranges::any_of(inner.nodes, calls_own) ||
         std::ranges::any_of(definition.children, is_active);
}

// The names through which the statement may change an object. A definition runs none of the
// functions that it defines.
Names MayChangeThrough(Module& module, const Statement& statement) {
  if (const auto calls = CallsInPrint(module, statement); calls && calls->empty()) return {};
  const graph::Body& body = statement.top_level->body();
  const Node* value = statement.AssignedValue();
  if (value != nullptr && value->op == Op::kClass && !MayRunOwnCode(body, *value)) {
    Names names;
    AddReadsOfClass(*value->function, names);
    return names;
  }
  if (value == nullptr || value->op != Op::kFunction) return statement.Reads();
  const auto has_call = [&](NodeId id) { return HasCall(body, id); };
  return std::ranges::any_of(value->children, has_call) ? statement.mentions : Names();
}

// The globals through which a statement may change an object, and the statements that it may run.
class Reach {
 public:
  Reach(Links& links, Module& module, const Statement& statement) : links_(links) {
    const Names names = MayChangeThrough(module, statement);
    if (names.empty()) return;
    Add(module, statement, names);
    while (!pending_.empty()) {
      const auto [owner, name] = *pending_.back();
      pending_.pop_back();
      for (const Statement* binder : owner->BindersOf(name)) AddBinder(*owner, *binder);
    }
  }

  const std::set<Global>& globals() const { return globals_; }
  bool Spells(std::string_view word) const {
    return std::ranges::any_of(statements_, [&](const Statement* statement) {
      return absl::StrContains((**statement).span.text(), word);
    });
  }

 private:
  void Add(Global global) {
    if (const auto [at, is_new] = globals_.insert(std::move(global)); is_new)
      pending_.push_back(&*at);
  }

  void Add(Module& module, const Statement& statement, const Names& names) {
    statements_.insert(&statement);
    for (const std::string& name : names) Add({&module, name});
    for (const Global& global : links_.From(module, statement)) Add(global);
  }

  // The names that one statement binds may share an object.
  void AddBinder(Module& module, const Statement& binder) {
    if (!binders_.insert(&binder).second) return;
    Add(module, binder, binder.mentions);
    for (const std::string& name : binder.defers) Add({&module, name});
    for (const std::string& name : binder.binds) Add({&module, name});
  }

  Links& links_;
  std::set<Global> globals_;
  std::set<const Statement*> statements_;
  std::set<const Statement*> binders_;
  std::vector<const Global*> pending_;
};

// Whether a statement may use the state of a library module, as `np.random.seed(0)` does. To get
// there, it and the definitions that it reaches must spell out each part of the module's name, or
// else the method by which SciPy's distributions draw from NumPy's state.
bool MayUseLibraryCell(const Session& session, const Module& module, const Reach& reach) {
  const auto is_spelled = [&](std::string_view word) { return reach.Spells(word); };
  // Most statements of a large package spell `torch`, so those of its unused parts must say more.
  constexpr std::string_view kUsesOfState[] = {"nn.", "rand", "seed(", "set_default_"};
  if (!module.is_used() && std::ranges::none_of(kUsesOfState, is_spelled)) return false;
  return std::ranges::any_of(session.plan.cells, [&](const Global& cell) {
    if (!cell.first->in_library()) return false;
    const std::vector<std::string_view> parts = absl::StrSplit(cell.first->name(), '.');
    return std::ranges::all_of(parts, is_spelled) || is_spelled(".rvs");
  });
}

bool TouchesCell(const Session& session, Module& module, const Statement& statement) {
  const auto has_cell = [&](const Global& global) { return CellOf(session, global).has_value(); };
  const auto is_cell = [&](const std::string& name) { return has_cell({&module, name}); };
  if (std::ranges::any_of(statement.binds, is_cell)) return true;
  const auto is_imported = [&](const Global& cell) {
    return cell.first == &module &&
           ExporterOf(session.world, statement.star_imports, cell.second, module) != nullptr;
  };
  if (!statement.star_imports.empty() && std::ranges::any_of(session.plan.cells, is_imported))
    return true;
  const Reach reach(session.world.links(), module, statement);
  return std::ranges::any_of(reach.globals(), has_cell) ||
         MayUseLibraryCell(session, module, reach);
}

// Only running a statement tells whether it comes to an import under a condition.
bool MayImportNeeded(const Session& session, const Statement& statement,
                     std::set<const Module*>& seen) {
  return std::ranges::any_of(statement.imports, [&](const Statement::Import& import) {
    Module* other = session.world.Import(import.name);
    if (other == nullptr || other->in_library() || session.world.links().Covers(*other) ||
        !seen.insert(other).second) {
      return false;
    }
    return std::ranges::any_of(other->statements(), [&](const Statement& own) {
      return TouchesCell(session, *other, own) || MayImportNeeded(session, own, seen);
    });
  });
}

}  // namespace

bool IsNeeded(const Session& session, Module& module, const Statement& statement) {
  std::set<const Module*> seen;
  return TouchesCell(session, module, statement) ||
         (session.world.links().AreFollowed() && MayImportNeeded(session, statement, seen));
}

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

}  // namespace gnomon::infer
