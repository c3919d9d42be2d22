#include "gnomon/infer/star_imports.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <set>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/report.h"

namespace gnomon::infer {
namespace {

using graph::Op;
using Statement = Module::Statement;

// The parts of NumPy and PyTorch do not pass on what they import for their own use.
bool IsPrivateImport(const Module& module, const std::string& name) {
  return module.Imports(name) &&
         (module.name().starts_with("numpy._") ||
          (module.name().starts_with("torch.") && absl::StrContains(module.name(), "._")));
}

// Whether `__all__` has the name. Empty unless the module gives that as plain strings, once.
std::optional<bool> IsListed(Module& module, const std::string& name) {
  const auto binders = module.BindersOf("__all__");
  const graph::Node* list = binders.size() == 1 ? binders[0]->AssignedValue() : nullptr;
  if (list == nullptr || (list->op != Op::kList && list->op != Op::kTuple) ||
      absl::StrContains(module.source()->text(), "__all__.")) {
    return std::nullopt;
  }
  bool is_listed = false;
  for (const graph::NodeId id : list->children) {
    const graph::Node& element = binders[0]->top_level->body()[id];
    if (element.op != Op::kConstant) return std::nullopt;
    is_listed |= element.literal == graph::Literal(name);
  }
  return is_listed;
}

bool HasComputedList(Module& module, const std::string& name) {
  return !module.in_library() && !module.BindersOf("__all__").empty() && !IsListed(module, name);
}

bool MayExport(Module& module, const std::string& name, const Module& importer) {
  const bool is_public = !name.starts_with('_') || importer.in_library();
  return module.in_library() ? is_public && !IsPrivateImport(module, name)
                             : IsListed(module, name).value_or(is_public);
}

Module* Search(World& world, std::span<const std::string> imported, const std::string& name,
               std::vector<const Module*>& path) {
  for (const std::string& other_name : std::views::reverse(imported)) {
    Module* other = world.Import(other_name);
    if (other == nullptr || std::ranges::count(path, other) > 0 ||
        !MayExport(*other, name, *path.back())) {
      continue;
    }
    if (!other->BindersOf(name).empty() || other->IsAssignedByFunction(name)) return other;
    path.push_back(other);
    if (Module* exporter = Search(world, other->star_imports(), name, path)) return exporter;
    path.pop_back();
  }
  return nullptr;
}

bool IsBuiltin(World& world, const std::string& name) {
  Module& builtins = world.builtins();
  return !name.starts_with('_') &&
         (!builtins.BindersOf(name).empty() ||
          ExporterOf(world, builtins.star_imports(), name, builtins) != nullptr);
}

bool Precedes(const Statement* a, const Statement* b) {
  return (**a).span.begin < (**b).span.begin;
}

// Whether the statements up to `last`, or the definitions that they reach, mention the name.
bool IsReadUpTo(Module& module, const Statement& last, const std::string& name) {
  std::set<std::string> seen;
  std::vector<const Statement*> pending;
  const auto read = [&](const std::vector<std::string>& names) {
    for (const std::string& other : names) {
      if (seen.insert(other).second)
        std::ranges::copy(module.BindersOf(other), std::back_inserter(pending));
    }
  };
  for (const Statement& statement : module.statements()) {
    read(statement.Reads());
    if (&statement == &last) break;
  }
  while (!pending.empty()) {
    const Statement* binder = pending.back();
    pending.pop_back();
    read(binder->mentions);
    read(binder->defers);
  }
  return seen.contains(name);
}

}  // namespace

Module* ExporterOf(World& world, std::span<const std::string> imported, const std::string& name,
                   const Module& importer) {
  std::vector<const Module*> path = {&importer};
  return Search(world, imported, name, path);
}

bool DependsOnOrder(World& world, Module& module, const std::string& name) {
  if (module.in_library()) return false;
  const auto binders = module.BindersOf(name);
  std::vector<const Statement*> givers(binders.begin(), binders.end());
  for (const Statement* importer : module.star_importers()) {
    if (ExporterOf(world, importer->star_imports, name, module) != nullptr)
      givers.push_back(importer);
  }
  if (givers.empty() || (givers.size() == 1 && !IsBuiltin(world, name))) return false;
  const Statement* last = *std::ranges::max_element(givers, Precedes);
  const bool is_certain = binders.empty() ? (**last).op == Op::kImportAll
                                          : last == binders.back() && last->IsStraight();
  return !is_certain || IsReadUpTo(module, *last, name);
}

bool ImportAll(Context& c, const graph::Node& statement) {
  if (!Evaluate(c, statement.children[0])) return false;
  Module& module = *c.frame->routine->module;
  const std::string imported = module.Resolve((*c.frame)[statement.children[0]].name);
  std::map<std::string, ObjectId> cells;
  if (c.frame->own_globals != nullptr) cells = *c.frame->own_globals;
  for (ObjectId id = 0; id < c.session.cell_count; ++id) {
    if (const Global& global = c.session.plan.cells[id]; global.first == &module)
      cells.emplace(global.second, id);
  }
  for (const auto& [name, id] : cells) {
    Module* exporter = ExporterOf(c.session.world, {&imported, 1}, name, module);
    if (exporter == nullptr) continue;
    const Term& old = c[id].parts[0];
    const bool may_replace = !old.Is(Singleton::kUnbound) && !old.is_unknown() &&
                             HasComputedList(*c.session.world.Import(imported), name);
    const Term value =
        may_replace
            ? Unsupported(c, absl::StrCat("a computed `__all__` that may replace `", name, "`"))
            : FindGlobal(c, *exporter, name);
    StoreInCell(c, id, value);
  }
  return true;
}

}  // namespace gnomon::infer
