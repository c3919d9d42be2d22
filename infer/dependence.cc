#include "gnomon/infer/dependence.h"

#include <algorithm>
#include <iterator>
#include <string>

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
using Words = std::vector<std::string_view>;

constexpr std::string_view kSetsGradientMode = "set_grad_enabled";
constexpr std::string_view kSetsErrorMode = "seterr";
// These use the state of a library module whose name they need not spell.
constexpr std::string_view kOutsiders[] = {".rvs", kSetsGradientMode};
// Most statements of a package spell `torch`, so those of its unused modules must say more.
constexpr std::string_view kUsesOfState[] = {"nn.", "rand", "seed(", "set_"};

bool HasCall(const graph::Body& body, NodeId id) {
  return id != graph::kAbsent &&
         (body[id].op == Op::kCall || body[id].function != nullptr ||
          std::ranges::any_of(body[id].children, [&](NodeId part) { return HasCall(body, part); }));
}

// Whether running the node may call a function, or a method, that it spells with this name.
bool CallsByName(const graph::Body& body, NodeId id, std::string_view name) {
  if (id == graph::kAbsent) return false;
  const Node& node = body[id];
  return (node.op == Op::kCall && body[node.children[0]].name == name) ||
         std::ranges::any_of(node.children,
                             [&](NodeId part) { return CallsByName(body, part, name); });
}

void AddEffects(const graph::Body& body, NodeId id, std::vector<NodeId>& effects) {
  if (id == graph::kAbsent) return;
  const Op op = body[id].op;
  if (op == Op::kKeyword || op == Op::kDoubleStarred || op == Op::kFormat || op == Op::kField) {
    for (const NodeId part : body[id].children) AddEffects(body, part, effects);
  } else if (op != Op::kConstant && op != Op::kVariable) {
    effects.push_back(id);
  }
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
  if (const auto parts = EffectsInPrint(module, statement); parts && parts->empty()) return {};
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

// The parts of the names of the library's modules that have cells.
std::vector<Words> ModulesWithState(const Session& session) {
  std::vector<Words> modules;
  for (const auto& [module, name] : session.plan.cells) {
    if (module->in_library()) modules.push_back(absl::StrSplit(module->name(), '.'));
  }
  return modules;
}

Words WordsToFind(const std::vector<Words>& modules) {
  if (modules.empty()) return {};
  Words words(std::begin(kOutsiders), std::end(kOutsiders));
  words.insert(words.end(), std::begin(kUsesOfState), std::end(kUsesOfState));
  for (const Words& parts : modules) words.insert(words.end(), parts.begin(), parts.end());
  return words;
}

}  // namespace

Dependence::Dependence(const Session& session)
    : session_(session),
      modules_with_state_(ModulesWithState(session)),
      reach_(session, WordsToFind(modules_with_state_)) {}

bool Dependence::IsNeeded(Module& module, const Statement& statement) {
  std::set<const Module*> seen;
  return TouchesCell(module, statement) || MayImportNeeded(statement, seen) ||
         (!session_.world.options().checks &&
          CallsByName(statement.top_level->body(), statement.node, kSetsErrorMode));
}

std::optional<std::vector<NodeId>> Dependence::NeededInPrint(Module& module,
                                                             const Statement& statement) {
  std::optional<std::vector<NodeId>> parts = EffectsInPrint(module, statement);
  if (parts && statement.binds.empty()) {
    std::erase_if(*parts, [&](NodeId part) {
      return !MayChangeCell(module, statement, part, statement.ReadsOf(part));
    });
  }
  return parts;
}

bool Dependence::TouchesCell(Module& module, const Statement& statement) {
  const auto has_cell = [&](const std::string& name) {
    return CellOf(session_, {&module, name}).has_value();
  };
  if (std::ranges::any_of(statement.binds, has_cell)) return true;
  const auto is_imported = [&](const Global& cell) {
    return cell.first == &module &&
           ExporterOf(session_.world, statement.star_imports, cell.second, module) != nullptr;
  };
  if (!statement.star_imports.empty() && std::ranges::any_of(session_.plan.cells, is_imported))
    return true;
  return MayChangeCell(module, statement, statement.node, MayChangeThrough(module, statement));
}

bool Dependence::MayChangeCell(Module& module, const Statement& statement, NodeId part,
                               const Names& names) {
  if (names.empty()) return false;
  const Reach::Marks marks = reach_.From(module, statement, names);
  return Reach::HasCell(marks) ||
         (HasCall(statement.top_level->body(), part) && MayUseLibraryCell(module, marks));
}

// To get to the state of a library module, as `np.random.seed(0)` does, a statement and the
// definitions that it reaches must spell out each part of the module's name.
bool Dependence::MayUseLibraryCell(const Module& module, const Reach::Marks& marks) const {
  if (modules_with_state_.empty()) return false;
  const auto is_spelled = [&](std::string_view word) { return reach_.Spells(marks, word); };
  if (!module.is_used() && std::ranges::none_of(kUsesOfState, is_spelled)) return false;
  return std::ranges::any_of(kOutsiders, is_spelled) ||
         std::ranges::any_of(modules_with_state_, [&](const Words& parts) {
           return std::ranges::all_of(parts, is_spelled);
         });
}

// Only running a statement tells whether it comes to an import under a condition.
bool Dependence::MayImportNeeded(const Statement& statement, std::set<const Module*>& seen) {
  const Links& links = session_.world.links();
  return std::ranges::any_of(statement.imports, [&](const Statement::Import& import) {
    if (!links.AreFollowed() || links.AreCutShort()) return false;
    Module* other = session_.world.Import(import.name);
    if (other == nullptr || other->in_library() || links.Covers(*other) ||
        !seen.insert(other).second)
      return false;
    return std::ranges::any_of(other->statements(), [&](const Statement& own) {
      return TouchesCell(*other, own) || MayImportNeeded(own, seen);
    });
  });
}

void PlanGradientMode(Session& session) {
  World& world = session.world;
  const auto may_set = [&](const Module& module) {
    return world.links().Covers(module) &&
           absl::StrContains(module.source()->text(), kSetsGradientMode);
  };
  if (std::ranges::any_of(world.modules(), may_set))
    CellFor(session, {world.Import("torch.autograd.grad_mode"), "_modes"});
}

bool TopLevelCalls(World& world, std::string_view function) {
  const auto calls = [&](const Statement& statement) {
    return CallsByName(statement.top_level->body(), statement.node, function);
  };
  return std::ranges::any_of(world.modules(), [&](Module& module) {
    return world.links().Covers(module) && std::ranges::any_of(module.statements(), calls);
  });
}

bool MaySetErrorMode(World& world) {
  return !world.options().checks && TopLevelCalls(world, kSetsErrorMode);
}

std::optional<std::vector<NodeId>> EffectsInPrint(Module& module, const Statement& statement) {
  const graph::Body& body = statement.top_level->body();
  if ((*statement).op != Op::kEvaluate) return std::nullopt;
  const Node& call = body[(*statement).children[0]];
  if (call.op != Op::kCall || body[call.children[0]].op != Op::kVariable ||
      body[call.children[0]].name != "print" || !module.BindersOf("print").empty()) {
    return std::nullopt;
  }
  std::vector<NodeId> effects;
  for (const NodeId id : std::span(call.children).subspan(1)) AddEffects(body, id, effects);
  return effects;
}

}  // namespace gnomon::infer
