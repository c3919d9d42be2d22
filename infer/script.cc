#include "gnomon/infer/script.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "gnomon/infer/calls.h"
#include "gnomon/infer/conjure.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/instance.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/star_imports.h"
#include "gnomon/infer/syntax.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/top_level.h"
#include "gnomon/infer/unknown.h"

namespace gnomon::infer {
namespace {

using graph::Op;
using Statement = Module::Statement;

// One top-level statement or one function may take one, so that it cannot use up what the others
// need.
constexpr int64_t kSharesOfSteps = 10;

// A `def`, and the name of the top-level class that it is a plain method of, if it is one.
struct Definition {
  const graph::Function* function;
  std::string class_name;
};

void CollectDefinitions(const graph::Function& outer, int depth, std::vector<Definition>& found) {
  const graph::Body& body = outer.body();
  const bool is_class = depth == 1 && outer.header().kind == graph::Function::Kind::kClassBody;
  std::vector<const graph::Function*> undecorated;
  for (const graph::Node& node : body.nodes) {
    if (is_class && node.op == Op::kAssign)
      undecorated.push_back(body[node.children[0]].function.get());
  }
  for (const graph::Node& node : body.nodes) {
    if (node.function == nullptr || node.op == Op::kUnsupported) continue;
    if (node.op == Op::kFunction && !node.function->name().starts_with('<')) {
      const bool is_method = std::ranges::count(undecorated, node.function.get()) > 0;
      found.push_back({node.function.get(), is_method ? outer.name() : ""});
    }
    CollectDefinitions(*node.function, depth + 1, found);
  }
}

class Script {
 public:
  explicit Script(Session& session)
      : session_(session),
        module_(session.world.main()),
        function_("<module>"),
        c_(session, function_) {
    c_.site.span = {.source = module_.source().get()};
  }

  std::vector<Survey::Function> Run() {
    const Compound top_level{.routine =
                                 session_.world.RoutineFor({&module_.top_level(), &module_})};
    Frame outside{
        .routine = top_level.routine, .body = &module_.top_level().body(), .pinned = UINT32_MAX};
    c_.frame = &outside;
    if (InitializeGlobals(c_)) {
      RunTopLevel(top_level);
    } else {
      c_.state = {};
    }
    PrepareForCalls();

    std::vector<Definition> definitions;
    CollectDefinitions(module_.top_level(), 0, definitions);
    std::ranges::sort(definitions, {},
                      [](const Definition& d) { return d.function->header().span.begin; });
    std::vector<Survey::Function> functions;
    const State state = c_.state;
    for (const Definition& definition : definitions) {
      c_.state = state;
      functions.push_back({definition.function->header().span, false, CallAnnotated(definition)});
    }
    for (size_t i = 0; i < functions.size(); ++i)
      functions[i].is_analysed = session_.analysed.contains(definitions[i].function);
    session_.log = std::move(c_.log);
    return functions;
  }

 private:
  // Whether the global can be a constant to the functions: one statement binds it, once.
  bool IsBoundOnce(const std::string& name) {
    const auto binders = module_.BindersOf(name);
    return binders.size() == 1 && !module_.IsAssignedByFunction(name) && binders[0]->IsStraight() &&
           !DependsOnOrder(session_.world, module_, name);
  }

  // Leaves the state as it is at the end, or before the statement that exits.
  void RunTopLevel(const Compound& top_level) {
    PlanOwnCells();
    if (session_.plan_revised) return;
    Frame frame = PushFrame(c_, top_level, {});
    frame.own_globals = &own_;
    const Scoped current(c_.frame, &frame);
    for (size_t count = 0; const Statement& statement : module_.statements()) {
      for (const auto& [name, cell] : tenancies_[&statement].begin) {
        own_[name] = cell;
        c_.state.heap.Set(cell, Object{.kind = Object::Kind::kCell, .parts = {Unbound()}});
      }
      const size_t finding_count = session_.findings.size();
      const Scoped limit(session_.step_limit, StepLimit());
      State before = (*statement).op == Op::kAssign ? State() : c_.state;
      if (!Enter(c_, Attempt(statement))) {
        c_.state = std::move(before);
        if (session_.findings.size() > finding_count) ExplainDeadEnd(statement);
        return;
      }
      for (const std::string& name : statement.binds) Share(name);
      for (const std::string& name : tenancies_[&statement].end) own_.erase(name);
      if (Liveness::Pauses(++count)) CollectGarbage(c_);
    }
  }

  // Every join visits every cell, so a global has its own only from its first mention to its last.
  void PlanOwnCells() {
    std::map<std::string_view, const Statement*> last;
    for (const Statement& statement : module_.statements()) {
      for (const std::string& name : statement.binds) last[name] = &statement;
      for (const std::string& name : statement.mentions) last[name] = &statement;
    }
    std::map<std::string_view, ObjectId> cells;
    std::vector<ObjectId> vacant;
    for (const Statement& statement : module_.statements()) {
      Tenancies& changes = tenancies_[&statement];
      for (const std::string& name : statement.binds) {
        if (CellOf(session_, {&module_, name}) || cells.contains(name)) continue;
        if (module_.IsMentionedByFunction(name) && !IsBoundOnce(name))
          PlanCell(session_, {&module_, name});
        if (vacant.empty()) vacant.push_back(NewCell(c_));
        changes.begin.emplace_back(name, cells[name] = vacant.back());
        vacant.pop_back();
        tenancies_[last.at(name)].end.push_back(name);
      }
      for (const std::string& name : changes.end) vacant.push_back(cells.at(name));
    }
  }

  int64_t StepLimit() const {
    const int64_t all = session_.limits().steps;
    return std::min(all, session_.plan.steps + all / kSharesOfSteps);
  }

  Outcome Attempt(const Statement& statement) {
    const auto skipped = session_.plan.skipped.find(&statement);
    if (skipped == session_.plan.skipped.end()) return Execute(c_, statement.node);
    session_.findings.push_back({Finding::Kind::kUnsupported, skipped->second});
    return Skip(c_, statement.node);
  }

  // Annotations read globals too, but only constants.
  void Share(const std::string& name) {
    if (!own_.contains(name) || !IsBoundOnce(name)) return;
    const Term value = c_[own_.at(name)].parts[0];
    if (!module_.IsMentionedByFunction(name) && !IsStatic(value)) return;
    const Global global{&module_, name};
    session_.constants[global].value = IsStatic(value) ? value : PlanCell(session_, global);
    if (session_.leaked_globals.contains(global)) Leak(c_, value);
  }

  // A script that is sure to make a function raise is at fault, unless that is how it exits. If it
  // is Gnomon that gave up, the next attempt goes past the statement.
  void ExplainDeadEnd(const Statement& statement) {
    Finding& last = session_.findings.back();
    if (last.kind == Finding::Kind::kUnsupported)
      session_.plan_revised |= session_.plan.skipped.emplace(&statement, last.diagnostic).second;
    const Span at = last.diagnostic.span;
    const Span whole = (*statement).span;
    const bool is_own = at.source == whole.source && at.begin >= whole.begin && at.end <= whole.end;
    const bool is_intended = last.diagnostic.code == Code::kRaised &&
                             (is_own || last.diagnostic.message.starts_with("SystemExit"));
    if (last.kind == Finding::Kind::kHazard && !last.is_conditional && !is_intended)
      last.kind = Finding::Kind::kError;
  }

  // A function may be called at any time, so of the globals it can count only on those that are
  // bound once, and only on what no write can change.
  void PrepareForCalls() {
    const State end = std::exchange(c_.state, {});
    c_.state.facts = end.facts;
    for (ObjectId id = 0; id < session_.cell_count; ++id) {
      const auto& [module, name] = session_.plan.cells[id];
      const auto binders = module->BindersOf(name);
      const auto rebinds = [&](const Statement* s) {
        return std::ranges::count(s->updates, name) == 0;
      };
      const bool is_stable = end.heap.Contains(id) && !module->IsAssignedByFunction(name) &&
                             std::ranges::count_if(binders, rebinds) == 1;
      Term value = is_stable ? Lasting(end.heap, end.heap[id].parts[0]) : Unknown();
      c_.state.heap.Set(id, Object{.kind = Object::Kind::kCell, .parts = {std::move(value)}});
    }
    for (const Statement& statement : module_.statements()) {
      for (const std::string& name : statement.binds)
        session_.constants.try_emplace({&module_, name}, Unknown());
    }
  }

  Term Lasting(const Heap& heap, const Term& term) {
    if (const auto* array = term.As<Array>())
      c_.state.heap.Set(array->buffer, heap.Share(array->buffer));
    if (const auto* compound = term.As<Compound>(); compound != nullptr && !IsStatic(term)) {
      if (compound->form != Compound::Form::kTuple && !IsTensorClass(compound->type))
        return Unknown();
      Compound tuple = *compound;
      for (Term& part : tuple.parts) part = Lasting(heap, part);
      return tuple;
    }
    const bool may_change = term.Is<Ref>() || term.Is<Choice>() || term.Is<Boxed>();
    return may_change || term.Is(Singleton::kUnbound) ? Unknown() : term;
  }

  std::optional<ir::Signature> CallAnnotated(const Definition& definition) {
    const graph::Function::Header& header = definition.function->header();
    if (header.kind != graph::Function::Kind::kPlain || session_.plan.HasErrorAt(header.span) ||
        !IsAnnotated(*definition.function))
      return std::nullopt;
    const Scoped site(c_.site, Site{header.span});
    const Scoped limit(session_.step_limit, StepLimit());
    const Scoped guessing(session_.is_guessing, session_.is_guessing);
    const Terms arguments = ConjureArguments(definition);
    ir::Signature signature{.name = definition.class_name.empty()
                                        ? header.name
                                        : definition.class_name + "." + header.name};
    for (size_t i = 0; i < arguments.size(); ++i)
      signature.parameters.push_back({header.parameters[i].name, Describe(c_, arguments[i])});
    const size_t default_count =
        std::ranges::count_if(header.parameters, &graph::Parameter::has_default);
    const Compound closure{.form = Compound::Form::kClosure,
                           .parts = Terms(default_count + header.captures.size(), Unknown()),
                           .routine = session_.world.RoutineFor({definition.function, &module_})};
    const Facts given = c_.state.facts;
    const Term result = CallInstance(c_, closure, arguments);
    if (result) signature.conditions = ConditionsOf(c_, given);
    signature.result = Describe(c_, result);
    return signature;
  }

  // The arrays go first, so that an `int` with the name of one of their sizes is that size.
  Terms ConjureArguments(const Definition& definition) {
    const std::vector<graph::Parameter>& parameters = definition.function->header().parameters;
    Terms arguments(parameters.size(), Unknown());
    NamedSizes sizes;
    for (const bool numbers : {false, true}) {
      for (size_t i = 0; i < parameters.size(); ++i) {
        const graph::Parameter& parameter = parameters[i];
        const bool is_self =
            i == 0 && parameter.name == "self" && parameter.annotation.source == nullptr;
        const Annotation& annotation =
            module_.AnnotationFor(is_self ? definition.class_name : parameter.annotation.text());
        if (IsVariadic(parameter) || (annotation.kind == Annotation::Kind::kNumber) != numbers)
          continue;
        arguments[i] = Conjure(c_, module_, annotation, parameter.name, sizes);
      }
    }
    return arguments;
  }

  Session& session_;
  Module& module_;
  ir::Function function_;
  Context c_;
  std::map<std::string, ObjectId> own_;
  struct Tenancies {
    std::vector<std::pair<std::string, ObjectId>> begin;
    std::vector<std::string> end;
  };
  std::map<const Statement*, Tenancies> tenancies_;
};

}  // namespace

std::vector<Survey::Function> RunScript(Session& session) { return Script(session).Run(); }

}  // namespace gnomon::infer
