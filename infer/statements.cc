#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/conjure.h"
#include "gnomon/infer/contracts.h"
#include "gnomon/infer/deep_stack.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/star_imports.h"
#include "gnomon/infer/strings.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/unknown.h"

namespace gnomon::infer {
namespace {

using graph::Node;
using graph::NodeId;
using graph::Op;

Outcome FallThroughIf(Context& c, bool goes_on) { return goes_on ? FallThrough(c) : Outcome(); }

Outcome ExecuteEach(Context& c, std::span<const NodeId> statements, Continuation rest);

// If one branch always jumps, what follows the `if` can run inside the other, with no join.
Outcome ExecuteIf(Context& c, NodeId id, Continuation following, bool& has_followed) {
  const Node& node = (*c.frame)[id];
  const Term condition = EvaluateCondition(c, node.children[0]);
  if (!condition) return {};
  if (const std::optional<bool> known = ConstantBool(condition)) {
    return Execute(c, node.children[*known ? 1 : 2]);
  }
  const AtNode at(c, node);
  const SlotSet& live = c.session.world.LivenessOf(*c.frame->body).After(id);
  Fork fork(c, condition, Parting::BeforeStatement(c));
  for (const int side : {0, 1}) {
    fork.Run(side, [&] {
      return Execute(c, node.children[1 + side], [&] {
        Prune(c, &live);
        return FallThrough(c);
      });
    });
  }
  has_followed = fork.Extend(following);
  return std::move(fork).Merge();
}

Outcome ExecuteEach(Context& c, std::span<const NodeId> statements, Continuation rest) {
  while (!statements.empty()) {
    const NodeId id = statements.front();
    statements = statements.subspan(1);
    const auto following = [&] { return ExecuteEach(c, statements, rest); };
    bool has_followed = false;
    Outcome outcome =
        (*c.frame)[id].op == Op::kIf ? ExecuteIf(c, id, following, has_followed) : Execute(c, id);
    if (has_followed) return outcome;
    if (!outcome.Only(kFallThrough)) {
      const AtNode at(c, (*c.frame)[id]);
      return Resume(c, std::move(outcome), kFallThrough, following);
    }
    Enter(c, std::move(outcome));
    if (Liveness::Pauses(statements.size())) {
      Prune(c, &c.session.world.LivenessOf(*c.frame->body).After(id));
      CollectGarbage(c);
    }
  }
  return rest();
}

bool ExecuteAssign(Context& c, const Node& node) {
  const Term value = Evaluate(c, node.children[0]);
  return value && std::ranges::all_of(std::span(node.children).subspan(1),
                                      [&](NodeId target) { return Assign(c, target, value); });
}

// `x += y` writes to an array and rebinds a number. Doing each form's assignment before the paths
// join lets the new array of one path pair with the old one of the other.
Outcome ExecuteAugment(Context& c, const Node& node) {
  const Node& target = (*c.frame)[node.children[0]];
  const auto augment = [&] { return FallThroughIf(c, Augment(c, node)); };
  if (target.op != Op::kVariable || target.variable.scope != graph::Variable::Scope::kLocal)
    return augment();
  const Term old = c.Slot(target.variable.index);
  const auto is_array = [&](const Term& member) { return Unwrapped(c, member).Is<Array>(); };
  if (!old.Is<Choice>() || std::ranges::none_of(old.As<Choice>()->members, is_array))
    return augment();
  return DispatchStatement(c, old, [&](const Term& member) {
    c.Slot(target.variable.index) = member;
    return augment();
  });
}

// Fails with a message that the program has computed.
Term RaiseWith(Context& c, Code code, std::string_view prefix, const Term& message) {
  GNOMON_LET(text, Format(c, message, Text(""), /*repr=*/false));
  return Dispatch(c, text, [&](const Term& known) {
    Phrase phrase = known.is_unknown() ? Phrase() : AsPhrase(known);
    phrase.text = absl::StrCat(prefix, phrase.text.empty() ? "" : ": ", phrase.text);
    return Raise(c, code, phrase);
  });
}

// A `raise StopIteration` in the program's `__next__` returns a mark to the library, which alone
// calls that method.
bool EndsIteration(const Context& c, const Node& raise) {
  const Routine& routine = *c.frame->routine;
  if (routine.owner == nullptr || routine.function->name() != "__next__" || c.frame->in_library() ||
      c.frame->on_yield != nullptr || raise.children.empty() ||
      raise.children[0] == graph::kAbsent) {
    return false;
  }
  const Node& exception = (*c.frame)[raise.children[0]];
  const bool is_call = exception.op == Op::kCall && exception.children.size() == 1;
  return (is_call ? (*c.frame)[exception.children[0]] : exception).name == "StopIteration";
}

void ExecuteRaise(Context& c, const Node& node) {
  const bool is_bare = node.children.empty() || node.children[0] == graph::kAbsent;
  const Term exception = is_bare ? Unknown() : Evaluate(c, node.children[0]);
  if (!exception) return;
  Dispatch(c, exception, [&](const Term& raised) -> Term {
    if (raised.is_unknown()) return Raise(c, Code::kRaised, {"an exception is raised"});
    if (const auto* type = raised.As<Class*>()) return Raise(c, Code::kRaised, {(*type)->name});
    return RaiseWith(c, Code::kRaised, ClassOf(c, raised)->name, raised);
  });
}

bool ExecuteAssert(Context& c, const Node& node) {
  if (c.session.plan.HasErrorAt(node.span)) return true;
  if (c.session.world.options().checks && !c.frame->in_library())
    LearnFromAssertion(c, node.children[0]);
  const Term condition = EvaluateCondition(c, node.children[0]);
  if (!condition || condition.is_unknown()) return static_cast<bool>(condition);
  const Node& test = (*c.frame)[node.children[0]];
  const std::string heading = test.span.source == nullptr
                                  ? "the assertion does not hold"
                                  : absl::StrCat("`", Escape(test.span.text()), "` does not hold");
  // `assert False` marks a place that is not meant to be reached.
  if (test.op != Op::kConstant && IsHopeless(c, condition)) {
    std::string needs;
    for (const Condition& fact : condition.As<Scalar>()->if_true) {
      if (!IsHopeless(c, Test(c, fact))) continue;
      const Condition named = fact.Substitute([&](const Symbol& s) { return Named(c, Dim(s)); });
      absl::StrAppend(&needs, needs.empty() ? "\nit needs " : " and ", named.ToString());
    }
    return static_cast<bool>(Fail(c, Code::kAssertion, {heading + needs}));
  }
  const auto fail = [&]() -> Term {
    const bool has_message = node.children.size() > 1 && node.children[1] != graph::kAbsent;
    GNOMON_LET(message, has_message ? Evaluate(c, node.children[1]) : Text(""));
    return RaiseWith(c, Code::kAssertion, heading, message);
  };
  return static_cast<bool>(Select(c, condition, None, fail));
}

}  // namespace

Outcome Execute(Context& c, NodeId block, Continuation rest) {
  const Node& node = (*c.frame)[block];
  return ExecuteEach(c, node.op == Op::kBlock ? std::span(node.children) : std::span(&block, 1),
                     rest);
}

Outcome Execute(Context& c, NodeId id) {
  const Node& node = (*c.frame)[id];
  if (node.op == Op::kBlock || node.op == Op::kIf)
    return Execute(c, id, [&] { return FallThrough(c); });
  const AtNode at(c, node);
  if (++c.session.plan.steps > c.session.step_limit) {
    Fail(c, Code::kUnsupported,
         {"Gnomon cannot handle a program that takes this long to analyse (the limit `steps`)"});
    return {};
  }
  if (IsStackLow()) {
    Fail(c, Code::kUnsupported, {"Gnomon cannot handle calls and branches nested so deeply"});
    return {};
  }
  switch (node.op) {
    case Op::kEvaluate:
      return FallThroughIf(c, static_cast<bool>(Evaluate(c, node.children[0])));
    case Op::kAssign:
      return FallThroughIf(c, ExecuteAssign(c, node));
    case Op::kAugment:
      return ExecuteAugment(c, node);
    case Op::kDelete:
      return FallThroughIf(c, Delete(c, node.children[0]));
    case Op::kAssert:
      return FallThroughIf(c, ExecuteAssert(c, node));
    case Op::kWhile:
      return ExecuteWhile(c, id);
    case Op::kFor:
      return ExecuteFor(c, id);
    case Op::kWith:
      return ExecuteWith(c, id);
    case Op::kTry:
      return ExecuteTry(c, id);
    case Op::kBreak:
      return Jump(c, c.frame->on_break);
    case Op::kContinue:
      return Jump(c, c.frame->on_continue);
    case Op::kReturn:
    case Op::kYield: {
      const bool is_bare = node.children.empty() || node.children[0] == graph::kAbsent;
      Term value = is_bare ? None() : Evaluate(c, node.children[0]);
      if (value && c.frame->on_yield == nullptr) c.state.result = value = CheckResult(c, value);
      if (!value) return {};
      if (node.op == Op::kYield) {
        // A dead variable would keep the element apart from others in the joins of the loop's body.
        Prune(c, &c.session.world.LivenessOf(*c.frame->body).After(id));
        return c.frame->on_yield(value);
      }
      return Jump(c, c.frame->on_return);
    }
    case Op::kRaise:
      if (EndsIteration(c, node)) {
        c.state.result = LibraryGlobal(c, "builtins", "_EXHAUSTED");
        return Jump(c, c.frame->on_return);
      }
      ExecuteRaise(c, node);
      return {};
    case Op::kOpaque:
      Unsupported(c, node.name);
      return Skip(c, id);
    case Op::kDeclare:
      return FallThroughIf(c, CheckDeclaration(c, node));
    default:  // An `import *`.
      return FallThroughIf(c, ImportAll(c, node));
  }
}

}  // namespace gnomon::infer
