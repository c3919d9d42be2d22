#include "gnomon/infer/globals.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gnomon/infer/absence.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/intrinsics.h"
#include "gnomon/infer/mirror.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/star_imports.h"
#include "gnomon/infer/top_level.h"
#include "gnomon/infer/unknown.h"

namespace gnomon::infer {
namespace {

using Statement = Module::Statement;

// Each mutable global may bring others to light, and so cost an attempt. A search for bugs follows
// that trail through other modules only so far.
constexpr int kMaxAttemptsForImports = 8;
// The module through which the library reaches the intrinsics.
constexpr std::string_view kIntrinsicModule = "_gnomon";

// The names that one statement binds share its run, and so the classes that it makes.
Session::Evaluation EvaluateOnce(Context& reader, Module& module, const Statement& statement) {
  Session& session = reader.session;
  if (const auto known = session.evaluations.find(&statement); known != session.evaluations.end())
    return known->second;
  Session::Evaluation evaluation;
  Findings outer = std::exchange(session.findings, {});
  InScratchFunction(reader, [&](Context& c) {
    std::map<std::string, ObjectId> own;
    if (RunAlone(c, module, statement, own)) {
      for (const auto& [name, cell] : own) evaluation.values[name] = c[cell].parts[0];
    }
    evaluation.wrote_cell = !c.written.empty() && *c.written.begin() < session.cell_count;
    return None();
  });
  evaluation.findings = std::exchange(session.findings, std::move(outer));
  if (statement.binds.size() > 1 && !module.in_library())
    session.evaluations[&statement] = evaluation;
  return evaluation;
}

// Evaluates a global with the cells unknown, so that what depends on them needs a cell too.
Session::Constant EvaluateAlone(Context& reader, const Global& global, const Statement& statement) {
  Session& session = reader.session;
  auto [values, findings, wrote_cell] = EvaluateOnce(reader, *global.first, statement);
  const bool ends = !values.empty();
  Term value = ends ? values.at(global.second) : Unknown();
  const bool is_explained =
      !findings.empty() || session.plan_revised || !session.plan.errors().empty();
  if (!IsStatic(value) || (HoldsUnknown(value) && !is_explained) || wrote_cell) {
    value = PlanCell(session, global);
  }
  // Whoever reads the global goes on with an unknown value, so its errors stand.
  const bool only_raises = !ends && std::ranges::count(findings, Finding::Kind::kHazard,
                                                       &Finding::kind) == std::ssize(findings);
  for (Finding& finding : findings) {
    if (value.is_unknown() && (finding.kind == Finding::Kind::kError || only_raises))
      finding.kind = Finding::Kind::kUnsupported;
  }
  DropRepeats(findings);
  return {value, std::move(findings)};
}

// Unknown code may have assigned a leaked global, or changed what it was last given.
Term ReadCell(Context& c, const Global& global, ObjectId cell) {
  ++c.session.unsettled_reads;
  const Module* module = global.first;
  const bool is_filled = module->in_library() || module->is_script() ||
                         module == c.session.initializing || c.session.initialized.contains(module);
  if (!is_filled && c[cell].parts[0].Is(Singleton::kUnbound)) {
    return Unsupported(
        c, absl::StrCat("`", global.second, "` of a module that has not run to its end"));
  }
  if (c.session.leaked_globals.contains(global)) {
    if (global.first->IsAssignedByFunction(global.second)) return Unknown();
    Leak(c, Term(c[cell].parts[0]));
  }
  return c[cell].parts[0];
}

Term Recall(Context& c, const std::string& name, const Session::Constant& constant) {
  if (!constant.value)
    return Unsupported(c, absl::StrCat("`", name, "` being used while it is defined"));
  Findings& findings = c.session.findings;
  findings.insert(findings.end(), constant.findings.begin(), constant.findings.end());
  return constant.value;
}

// A module that is not certain to be imported runs from the next attempt on. One that is lost
// already takes both sides of conditions that the next will decide.
void NoteImport(Session& session, Module& module) {
  const Links& links = session.world.links();
  if (links.AreFollowed() && !links.AreCutShort() && !module.in_library() && !module.is_used() &&
      !links.Covers(module)) {
    if (session.plan_revised) return;
    session.plan_revised = true;
  }
  module.MarkUsed();
}

bool MayBeReassigned(World& world, const Global& global) {
  return global.first->IsAssignedByFunction(global.second) ||
         (!global.first->in_library() && world.links().IsAssigned(global));
}

Term Resolve(Context& c, Module& module, const std::string& name) {
  Session& session = c.session;
  const Global global{&module.home(), name};
  if (const std::optional<ObjectId> cell = CellOf(session, global))
    return ReadCell(c, global, *cell);
  if (module.host_object()) return MirrorGlobal(c, module.home(), name);
  if (const auto known = session.constants.find(global); known != session.constants.end()) {
    ++session.unsettled_reads;
    return Recall(c, name, known->second);
  }
  const std::span<const Statement* const> binders = module.BindersOf(name);
  if (binders.size() > 1 || MayBeReassigned(session.world, global) ||
      DependsOnOrder(session.world, module, name)) {
    return PlanCell(session, global);
  }
  if (binders.empty()) {
    Module* exporter = ExporterOf(session.world, module.star_imports(), name, module);
    if (exporter == nullptr) return {};
    exporter->MarkUsed();
    const bool is_copy = !exporter->in_library() && session.world.links().AreFollowed() &&
                         MayBeReassigned(session.world, {exporter, name});
    return is_copy ? PlanCell(session, global) : FindGlobal(c, *exporter, name);
  }
  if (module.is_script()) return Unbound();
  const Statement& binder = *binders.front();
  session.constants[global] = {};
  session.constants[global] = EvaluateAlone(c, global, binder);
  return Recall(c, name, session.constants[global]);
}

}  // namespace

Term InScratchFunction(Context& reader, absl::FunctionRef<Term(Context&)> interpret) {
  ir::Function scratch("<module>");
  Context c(reader.session, scratch);
  c.site.span = reader.site.span;
  const auto unknown =
      std::make_shared<const Object>(Object{.kind = Object::Kind::kCell, .parts = {Unknown()}});
  while (c.next_object < c.session.cell_count) c.state.heap.Set(c.next_object++, unknown);
  return interpret(c);
}

ObjectId NewCell(Context& c) {
  return c.Allocate({.kind = Object::Kind::kCell, .parts = {Unbound()}});
}

Term StoreInCell(Context& c, ObjectId id, const Term& value) {
  Object cell = c[id];
  cell.parts = {value};
  c.Mutate(id, std::move(cell));
  return None();
}

std::optional<ObjectId> CellOf(const Session& session, const Global& global) {
  const auto found = session.plan.cell_ids.find(global);
  const bool is_made = found != session.plan.cell_ids.end() && found->second < session.cell_count;
  return is_made ? std::optional(found->second) : std::nullopt;
}

Term PlanCell(Session& session, const Global& global) {
  ++session.unsettled_reads;
  Plan& plan = session.plan;
  const Module& module = *global.first;
  if (session.world.options().checks && plan.attempts >= kMaxAttemptsForImports &&
      !module.in_library() && &module != &session.world.main()) {
    session.findings.push_back(
        {Finding::Kind::kUnsupported,
         {Code::kUnsupported,
          {module.source().get()},
          "Gnomon cannot handle this many mutable globals in imported modules"}});
    return Unknown();
  }
  if (plan.cell_ids.emplace(global, plan.cells.size()).second) plan.cells.push_back(global);
  session.plan_revised = true;
  return Unknown();
}

Term FindGlobal(Context& c, Module& module, const std::string& name) {
  if (name == "__name__")
    return Text(module.is_script() && c.session.world.options().path.empty() ? "__main__"
                                                                             : module.name());
  if (c.frame != nullptr && c.frame->own_globals != nullptr &&
      c.frame->routine->module == &module) {
    if (const auto own = c.frame->own_globals->find(name); own != c.frame->own_globals->end()) {
      return c[own->second].parts[0];
    }
  }
  if (!module.in_library()) {
    // None may be a place that a module keeps for what it binds by reflection.
    const Term value = Resolve(c, module, name);
    const bool may_be_filled =
        value.is_none() && c.session.world.options().checks && module.IsOpenEnded();
    return may_be_filled ? Unknown() : value;
  }
  Session& session = c.session;
  const auto& settled = session.world.SettledIn(module);
  if (const auto known = settled.find(name); known != settled.end()) return known->second;
  const std::pair before(session.unsettled_reads, session.findings.size());
  const Scoped unlimited(session.step_limit, INT64_MAX);
  Term value = Resolve(c, module, name);
  if (before == std::pair(session.unsettled_reads, session.findings.size()))
    session.world.SettledIn(module)[name] = value;
  return value;
}

std::optional<ObjectId> CellInSight(const Context& c, const std::string& name) {
  const auto* own = c.frame->own_globals;
  if (own != nullptr && own->contains(name)) return own->at(name);
  return CellOf(c.session, {&c.frame->routine->module->home(), name});
}

std::optional<ObjectId> CellToAssign(Context& c, const std::string& name) {
  if (const std::optional<ObjectId> cell = CellInSight(c, name)) return cell;
  return CellFor(c.session, {&c.frame->routine->module->home(), name});
}

std::optional<ObjectId> CellFor(Session& session, const Global& global) {
  const std::optional<ObjectId> cell = CellOf(session, global);
  if (!cell) PlanCell(session, global);
  return cell;
}

Term LibraryGlobal(Context& c, std::string_view module, std::string_view name) {
  const Scoped frame(c.frame, nullptr);
  Term value = FindGlobal(c, *c.session.world.Import(module), std::string(name));
  CHECK(value) << "the library lacks " << module << "." << name;
  return value;
}

Class* LibraryClass(Context& c, std::string_view module, std::string_view name) {
  const Term type = LibraryGlobal(c, module, name);
  CHECK(type.Is<Class*>()) << module << "." << name << ": "
                           << Render(c.session.findings.back().diagnostic);
  return *type.As<Class*>();
}

Term Import(Context& c, const std::string& name) {
  Module* module = c.session.world.Import(name);
  if (module == nullptr || (name == kIntrinsicModule && !c.frame->in_library())) {
    return Unsupported(c, absl::StrCat("the module `", name, "`"));
  }
  NoteImport(c.session, *module);
  if (!module->error()) return Atom(module);
  c.session.findings.push_back({Finding::Kind::kUnsupported, *module->error()});
  return Unknown();
}

Term StoreModuleAttribute(Context& c, Module& module, const std::string& name, const Term& value) {
  const std::optional<ObjectId> cell = CellFor(c.session, {&module, name});
  return cell ? StoreInCell(c, *cell, value) : None();
}

Term ModuleAttribute(Context& c, Module& module, const std::string& name) {
  if (module.name() == kIntrinsicModule) return Atom(&IntrinsicNamed(name));
  const std::string full_name = absl::StrCat(module.name(), ".", name);
  if (module.in_library() && !c.frame->in_library() &&
      c.session.world.links().IsAssigned({&module, name})) {
    return Unsupported(c, absl::StrCat("a program that changes `", full_name, "`"));
  }
  const auto under_way = c.session.constants.find({&module, name});
  // `from . import x` in a package asks the package for the very name that it is binding.
  if (under_way == c.session.constants.end() || under_way->second.value) {
    const Term value = FindGlobal(c, module, name);
    if (value && !value.Is(Singleton::kUnbound)) return value;
  }
  if (c.session.world.Import(full_name) != nullptr) return Import(c, full_name);
  if (MayLack(c, module, name)) return Unsupported(c, absl::StrCat("`", full_name, "`"));
  return Fail(c, Code::kNoAttribute,
              {absl::StrCat("the module `", module.name(), "` has no `", name, "`",
                            SuggestAttribute(c, Atom(&module), name))});
}

}  // namespace gnomon::infer
