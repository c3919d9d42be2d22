#include "gnomon/infer/entry.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/infer/boundary.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/conjure.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/host_changes.h"
#include "gnomon/infer/mirror.h"
#include "gnomon/infer/syntax.h"
#include "gnomon/infer/top_level.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

absl::Status NoSuchFunction(Module& module, std::string_view name) {
  std::vector<std::string> functions;
  for (const Module::Statement& statement : module.statements()) {
    const graph::Node& node = *statement;
    if (node.op != graph::Op::kAssign || statement.binds.size() != 1) continue;
    if (statement.top_level->body()[node.children[0]].op == graph::Op::kFunction)
      functions.push_back(statement.binds[0]);
  }
  return absl::NotFoundError(absl::StrCat(module.source()->name(), " has no function `", name, "`",
                                          functions.empty() ? "" : "; it has ",
                                          absl::StrJoin(functions, ", ")));
}

// A positional argument takes the name of the parameter that it meets.
std::string NameOf(const Argument& argument, size_t position, const Term& callee) {
  if (!argument.name.empty()) return argument.name;
  const Compound* closure = callee.As(Compound::Form::kClosure);
  const auto* parameters =
      closure == nullptr ? nullptr : &closure->routine->function->header().parameters;
  const bool is_named = parameters != nullptr && position < parameters->size() &&
                        (*parameters)[position].kind <= graph::Parameter::Kind::kOrdinary;
  return is_named ? (*parameters)[position].name : absl::StrCat("arg", position);
}

// Named arguments fill the leading parameters by position, as those may be positional-only.
Arguments Arrange(const Term& callee, const std::vector<Argument>& specs, const Terms& values) {
  Arguments arguments;
  for (size_t i = 0; i < specs.size(); ++i) {
    if (specs[i].name.empty()) {
      arguments.positional.push_back(values[i]);
    } else {
      arguments.keywords.emplace_back(specs[i].name, values[i]);
    }
  }
  while (true) {
    const std::string next = NameOf(Argument({}), arguments.positional.size(), callee);
    const auto keyword =
        std::ranges::find(arguments.keywords, next, [](const auto& pair) { return pair.first; });
    if (keyword == arguments.keywords.end()) return arguments;
    arguments.positional.push_back(keyword->second);
    arguments.keywords.erase(keyword);
  }
}

Term ApplyOperators(Context& c, Term callee) {
  for (const auto& [name, parameters] : c.session.world.options().operators) {
    Terms names;
    for (const std::string& parameter : parameters) names.push_back(Text(parameter));
    callee = CallLibrary(c, "gnomon._stages", name, {callee, Tuple(std::move(names))});
  }
  return callee;
}

// Gives the parameters that would lack an argument what their annotations describe.
void FillFromAnnotations(Context& c, const Routine& routine, Arguments& call,
                         ir::Signature& signature) {
  NamedSizes sizes;
  for (const auto& [value, info] : c.symbols) sizes[info.name].value = ir::SymbolFor(value);
  const std::vector<graph::Parameter>& parameters = routine.function->header().parameters;
  for (size_t i = call.positional.size(); i < parameters.size(); ++i) {
    const graph::Parameter& parameter = parameters[i];
    const auto is_given = [&](const auto& keyword) { return keyword.first == parameter.name; };
    if (parameter.has_default || IsVariadic(parameter) ||
        std::ranges::any_of(call.keywords, is_given))
      continue;
    const Annotation& annotation = routine.module->AnnotationFor(parameter.annotation.text());
    const Term value = Conjure(c, *routine.module, annotation, parameter.name, sizes);
    if (value.is_unknown()) continue;
    call.keywords.emplace_back(parameter.name, value);
    signature.parameters.push_back({parameter.name, Describe(c, value)});
  }
}

ir::Function& AddEntry(ir::Program& program, std::string_view name, Span span) {
  span.end = span.begin + std::min(span.text().find('\n'), span.text().size());
  program.signature = {.name = std::string(name), .result = AbstractValue::Of(abstract::Bottom())};
  program.entry = program.Add(ir::Function(program.signature.name, span));
  return program[program.entry];
}

// The context in which the entry receives its arguments, as if at the top level of the module.
struct EntryContext : Context {
  EntryContext(Session& session, std::string_view name, Span span, const graph::Function& top_level)
      : Context(session, AddEntry(session.program, name, span)),
        outermost{.routine = session.world.RoutineFor({&top_level, &session.world.main()}),
                  .pinned = UINT32_MAX} {
    site.span = function.span();
    frame = &outermost;
  }

  Frame outermost;
};

void CallAndReturn(Context& c, const Term& callee, const Arguments& call,
                   const Received& received) {
  const State given = c.state;
  Term result = Call(c, callee, call);
  c.session.log = std::move(c.log);
  if (result && c.session.world.RunsForHost()) result = WithChanges(c, result, given.heap);
  if (!result) return;
  ir::Signature& signature = c.session.program.signature;
  signature.conditions = ConditionsOf(c, given.facts);
  SendResult(c, result, received, signature);
}

}  // namespace

absl::Status BuildEntry(Session& session, std::string_view name,
                        const std::vector<Argument>& arguments) {
  Module& module = session.world.main();
  const auto binders = module.BindersOf(name);
  if (binders.empty()) return NoSuchFunction(module, name);
  EntryContext c(session, name, (**binders.back()).span, *binders.back()->top_level);
  ir::Signature& signature = session.program.signature;
  if (!InitializeGlobals(c)) return absl::OkStatus();
  const Term callee = FindGlobal(c, module, signature.name);

  for (const Argument& argument : arguments) {
    signature.parameters.push_back(
        {NameOf(argument, signature.parameters.size(), callee), argument.type});
  }
  GNOMON_ASSIGN_OR_RETURN(const Received received, ReceiveArguments(c, callee, signature));
  if (received.has_failed) return absl::OkStatus();
  Arguments call = Arrange(callee, arguments, received.arguments);
  const Term wrapped = ApplyOperators(c, callee);
  if (const Compound* closure = wrapped.As(Compound::Form::kClosure)) {
    if (session.world.options().checks) FillFromAnnotations(c, *closure->routine, call, signature);
    if (std::string complaint; !MatchArguments(c, *closure, call, complaint)) {
      return absl::InvalidArgumentError(absl::StrCat("`", name, "()` ", complaint));
    }
  } else if (IsNumeric(callee) || callee.Is<std::string>() || callee.Is<Module*>()) {
    return NoSuchFunction(module, name);
  }

  CallAndReturn(c, wrapped, call, received);
  return absl::OkStatus();
}

absl::Status BuildHostEntry(Session& session, std::string_view name) {
  const Host& host = *session.world.options().host;
  Module& module = session.world.main();
  const Span span = DefinitionOf(host, host.Call().front()).value_or(Span{module.source().get()});
  EntryContext c(session, name, span, module.top_level());
  ir::Signature& signature = session.program.signature;
  if (!InitializeGlobals(c)) return absl::OkStatus();

  for (const Argument& input : host.Inputs())
    signature.parameters.push_back({input.name, input.type});
  GNOMON_ASSIGN_OR_RETURN(const Received received, ReceiveArguments(c, {}, signature));
  if (received.has_failed || !MirrorCells(c, received.arguments)) return absl::OkStatus();
  Terms parts;
  for (const HostId id : host.Call()) {
    if (!parts.emplace_back(Mirror(c, received.arguments, id))) return absl::OkStatus();
  }
  Arguments call{parts[1].As<Compound>()->parts};
  const Terms& keywords = parts[2].As<Compound>()->parts;
  for (size_t i = 0; i < keywords.size(); i += 2) {
    call.keywords.emplace_back(*keywords[i].As<std::string>(), keywords[i + 1]);
  }
  const Compound* closure = parts[0].As(Compound::Form::kClosure);
  if (closure != nullptr && !host.runs())
    FillFromAnnotations(c, *closure->routine, call, signature);
  c.written.clear();  // Making an object is no change to it.
  CallAndReturn(c, parts[0], call, received);
  return absl::OkStatus();
}

}  // namespace gnomon::infer
