#include "gnomon/infer/calls.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gnomon/infer/absence.h"
#include "gnomon/infer/budget.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/instance.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/intrinsics.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/unknown.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using graph::Parameter;
using Form = Compound::Form;

bool TakesPosition(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::kPositionalOnly ||
         parameter.kind == Parameter::Kind::kOrdinary;
}

bool TakesKeyword(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::kOrdinary ||
         parameter.kind == Parameter::Kind::kKeywordOnly;
}

std::string SuggestParameter(const std::vector<Parameter>& parameters, std::string_view name) {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) {
    if (TakesKeyword(parameter)) names.push_back(parameter.name);
  }
  // PyTorch's word for it.
  if (name == "dim" && std::ranges::count(names, "axis") > 0) return "; did you mean `axis`?";
  return SuggestName(name, std::move(names));
}

// A library function runs inside its caller's function, like a macro. So it sees the caller's
// constants and facts, and fails at the caller's line.
Term CallInline(Context& c, const Compound& closure, const Terms& parameters) {
  Frame frame = PushFrame(c, closure, parameters);
  return Enter(c, RunFrame(c, frame)) ? std::exchange(c.state.result, {}) : Term();
}

// The functions of array libraries branch on ranks and dtypes, so they take each form of an
// argument from the program in turn.
Term CallOnEachForm(Context& c, const Compound& closure, Terms parameters) {
  const auto choice =
      std::ranges::find_if(parameters, [](const Term& t) { return t.Is<Choice>(); });
  if (choice == parameters.end()) return CallInline(c, closure, parameters);
  return Dispatch(c, Term(*choice), [&](const Term& member) {
    *choice = member;
    return member.is_unknown() ? member : CallOnEachForm(c, closure, parameters);
  });
}

// Whether the real function, too, rejects a call that does not fit the library's definition of it.
bool RealFunctionRejects(Context& c, const Routine& routine, const Arguments& arguments) {
  const std::string& module = routine.module->name();
  const std::string name = absl::StrCat(module.substr(0, module.find("._")), ".",
                                        routine.owner == nullptr ? "" : routine.owner->name + ".",
                                        routine.function->name());
  const Term list = LibraryGlobal(c, "_signatures", "COMPARED");
  for (const std::string_view entry :
       absl::StrSplit(*list.As<std::string>(), absl::ByAnyChar(" \n"))) {
    const std::vector<std::string_view> words = absl::StrSplit(entry, ':');
    if (words.front() != name) continue;
    const auto lacks = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    const auto places = std::ranges::count_if(routine.function->header().parameters, TakesPosition);
    return !(lacks("*") && std::ssize(arguments.positional) > places) &&
           std::ranges::none_of(arguments.keywords,
                                [&](const auto& keyword) { return lacks(keyword.first); });
  }
  return false;
}

Term CallProgram(Context& c, const Term& callee, const Terms& parameters) {
  const Routine& routine = *callee.As<Compound>()->routine;
  Term result;
  if (RunWithinBudget(c, *routine.module, routine.function, parameters,
                      [&] { result = CallInstance(c, callee, parameters); }))
    return result;
  Unsupported(c,
              absl::StrCat("`", routine.function->name(), "()`, which takes too long to analyse"));
  Leak(c, callee);
  return CallUnknown(c, {parameters});
}

// PyTorch takes NumPy's names for some parameters. False if the call has none of those.
bool RenameNumPyKeywords(Arguments& arguments) {
  bool has_renamed = false;
  for (auto& [name, value] : arguments.keywords) {
    if (name != "axis" && name != "keepdims") continue;
    name = name == "axis" ? "dim" : "keepdim";
    has_renamed = true;
  }
  return has_renamed;
}

Term CallClosure(Context& c, const Term& callee, const Arguments& arguments) {
  const Compound& closure = *callee.As<Compound>();
  const graph::Function::Header& header = closure.routine->function->header();
  const bool in_library = closure.routine->module->in_library();
  std::string complaint;
  std::optional<Terms> parameters = MatchArguments(c, closure, arguments, complaint);
  if (!parameters) {
    if (Arguments renamed = arguments;
        IsOfPyTorch(*closure.routine) && RenameNumPyKeywords(renamed))
      return CallClosure(c, callee, renamed);
    complaint = absl::StrCat("`", header.name, "()` ", complaint);
    if (!in_library || RealFunctionRejects(c, *closure.routine, arguments))
      return Fail(c, Code::kBadCall, {Escape(complaint)});
    // The real function may well take what our definition of it does not.
    Unsupported(c, absl::StrCat("this call: its ", complaint));
    return CallUnknown(c, arguments);
  }
  const std::string& module = closure.routine->module->name();
  const bool is_numpy = in_library && (module.starts_with("numpy") || module.starts_with("scipy"));
  if (header.kind != graph::Function::Kind::kPlain) {
    if (is_numpy && std::ranges::any_of(*parameters, &Term::is_unknown))
      return CallUnknown(c, arguments);
    parameters->insert(parameters->begin(), callee);
    return Ref{c.Allocate({.kind = Object::Kind::kGenerator, .parts = *std::move(parameters)})};
  }
  const Scoped depth(c.session.depth, c.session.depth + 1);
  if (const Limits& limits = c.session.limits(); c.session.depth > limits.call_depth) {
    return Fail(c, Code::kUnsupported,
                {"Gnomon cannot handle " +
                 limits.Exceeding(&Limits::call_depth, "calls inside one another")});
  }
  if (!in_library) return CallProgram(c, callee, *parameters);
  // Nothing can be said of a library function that is given what is unknown.
  const bool is_method = closure.routine->owner != nullptr;
  const bool makes_layer = header.name == "__init__" && module.starts_with("torch.nn.");
  if ((!is_method || makes_layer) && std::ranges::any_of(*parameters, &Term::is_unknown))
    return CallUnknown(c, arguments);
  if (IsOfPyTorch(*closure.routine) || (is_numpy && c.frame != nullptr && !c.frame->in_library()))
    return CallOnEachForm(c, closure, *std::move(parameters));
  return CallInline(c, closure, *parameters);
}

}  // namespace

Term Call(Context& c, const Term& callee, const Arguments& arguments) {
  return Dispatch(c, callee, [&](const Term& target) -> Term {
    if (target.is_unknown()) return CallUnknown(c, arguments);
    if (target.As(Form::kClosure) != nullptr) return CallClosure(c, target, arguments);
    if (const Compound* method = target.As(Form::kMethod)) {
      Arguments bound = arguments;
      bound.positional.insert(bound.positional.begin(), method->parts[1]);
      return Call(c, method->parts[0], bound);
    }
    if (const auto* intrinsic = target.As<const Intrinsic*>()) {
      return CallIntrinsic(c, **intrinsic, arguments);
    }
    if (const auto* type = target.As<Class*>()) return Construct(c, *type, arguments);
    const Term method = SpecialMethod(c, target, "__call__");
    if (!method) return LackMethod(c, target, "__call__", {"{} cannot be called", {target}});
    return Call(c, method, arguments);
  });
}

Term CallLibrary(Context& c, std::string_view module, std::string_view name, Terms arguments) {
  return Call(c, LibraryGlobal(c, module, name), {std::move(arguments)});
}

Term CallUnknown(Context& c, const Arguments& arguments) {
  c.oldest_changed = Context::kEverything;
  for (const Term& argument : arguments.positional) Leak(c, argument);
  for (const auto& [name, argument] : arguments.keywords) Leak(c, argument);
  return Unknown();
}

std::optional<Terms> MatchArguments(Context& c, const Compound& closure, const Arguments& arguments,
                                    std::string& complaint) {
  const std::vector<Parameter>& parameters = closure.routine->function->header().parameters;
  const auto position_of = [&](Parameter::Kind kind) {
    return std::ranges::find(parameters, kind, &Parameter::kind) - parameters.begin();
  };
  const size_t star = position_of(Parameter::Kind::kStar);
  const size_t double_star = position_of(Parameter::Kind::kDoubleStar);
  const size_t places = std::ranges::count_if(parameters, TakesPosition);
  const Terms& given = arguments.positional;
  if (given.size() > places && star == parameters.size()) {
    complaint = absl::StrCat("takes ", places, " positional argument", places == 1 ? "" : "s",
                             ", but is given ", given.size());
    return std::nullopt;
  }

  Terms matched(parameters.size());
  const auto rest = given.begin() + static_cast<ptrdiff_t>(std::min(places, given.size()));
  std::copy(given.begin(), rest, matched.begin());
  if (star < matched.size()) matched[star] = Tuple({rest, given.end()});
  Object extra{.kind = Object::Kind::kDict};
  for (const auto& [name, value] : arguments.keywords) {
    const size_t at =
        std::ranges::find_if(
            parameters, [&](const Parameter& p) { return p.name == name && TakesKeyword(p); }) -
        parameters.begin();
    if (at < matched.size() ? bool(matched[at]) : extra.Find(name) >= 0) {
      complaint = absl::StrCat("is given `", name, "` twice");
    } else if (at < matched.size()) {
      matched[at] = value;
    } else if (double_star < matched.size()) {
      extra.keys.push_back(Text(name));
      extra.parts.push_back(value);
    } else {
      complaint = absl::StrCat("has no parameter `", name, "`", SuggestParameter(parameters, name));
    }
    if (!complaint.empty()) return std::nullopt;
  }
  if (double_star < matched.size()) matched[double_star] = Ref{c.Allocate(std::move(extra))};

  auto next_default = closure.parts.begin();
  for (size_t i = 0; i < matched.size(); ++i) {
    const Term fallback = parameters[i].has_default ? *next_default++ : Term();
    if (!matched[i]) matched[i] = fallback;
    if (matched[i]) continue;
    complaint = absl::StrCat("needs the argument `", parameters[i].name, "`");
    return std::nullopt;
  }
  return matched;
}

Frame PushFrame(Context& c, const Compound& closure, const Terms& parameters) {
  const graph::Function& function = *closure.routine->function;
  if (!closure.routine->module->in_library()) c.session.analysed.insert(&function);
  const size_t index = c.state.frames.size();
  Frame frame{.routine = closure.routine,
              .body = &function.body(),
              .index = index,
              .first_active = index,
              .pinned = c.next_object,
              .on_return = {.exit = ++c.last_exit, .frame_count = index}};
  Terms slots = parameters;
  const auto capture_count = std::ssize(function.header().captures);
  slots.insert(slots.end(), closure.parts.end() - capture_count, closure.parts.end());
  slots.resize(frame.body->slots.size(), Unbound());
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    const bool is_capture = slot >= parameters.size() && slot < parameters.size() + capture_count;
    if (!frame.body->slots[slot].is_cell || is_capture) continue;
    slots[slot] = Ref{c.Allocate({.kind = Object::Kind::kCell, .parts = {slots[slot]}})};
  }
  c.state.frames.push_back(std::move(slots));
  return frame;
}

Outcome RunFrame(Context& c, Frame& frame) {
  const Scoped current(c.frame, &frame);
  return Execute(c, frame.body->root, [&] {
    if (frame.on_yield == nullptr) c.state.result = None();
    return Jump(c, frame.on_return);
  });
}

}  // namespace gnomon::infer
