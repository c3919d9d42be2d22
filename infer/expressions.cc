#include <utility>
#include <variant>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "gnomon/infer/attributes.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/classes.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/limits.h"
#include "gnomon/infer/observe.h"
#include "gnomon/infer/operators.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/strings.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/unknown.h"

namespace gnomon::infer {
namespace {

using graph::Node;
using graph::NodeId;
using graph::Op;
using Form = Compound::Form;

// Copying this many takes about as long as a statement.
constexpr int64_t kElementsPerStep = 64;

// The operands as a tuple. One that is absent is None.
Term EvaluateEach(Context& c, std::span<const NodeId> ids) {
  Terms values;
  for (const NodeId id : ids) {
    GNOMON_LET(value, id == graph::kAbsent ? None() : Evaluate(c, id));
    values.push_back(value);
  }
  return Tuple(std::move(values));
}

// The elements of a display, as a tuple; or as a list, if their number is known only at run time.
Term EvaluateElements(Context& c, std::span<const NodeId> ids) {
  Terms elements;
  for (size_t i = 0; i < ids.size(); ++i) {
    const Node& node = (*c.frame)[ids[i]];
    GNOMON_LET(value, Evaluate(c, node.op == Op::kStarred ? node.children[0] : ids[i]));
    if (node.op != Op::kStarred) {
      elements.push_back(value);
      continue;
    }
    GNOMON_LET(more, Collect(c, value));
    if (const Terms* known = ElementsOf(c, more)) {
      elements.insert(elements.end(), known->begin(), known->end());
      c.session.plan.steps += std::ssize(*known) / kElementsPerStep;
      continue;
    }
    GNOMON_LET(rest, EvaluateElements(c, ids.subspan(i + 1)));
    return CallLibrary(c, "builtins", "_chain", {Tuple(std::move(elements)), more, rest});
  }
  return Tuple(std::move(elements));
}

Term EvaluateDict(Context& c, const Node& node) {
  const auto has_name_as_key = [&](NodeId id) {
    const Node& first = (*c.frame)[(*c.frame)[id].children[0]];
    return first.op == Op::kConstant && std::holds_alternative<std::string>(first.literal);
  };
  // A dict that starts out with names is a record, whatever other dicts are.
  const bool is_plain = !c.session.plan.hashes_keys || c.frame->in_library() ||
                        std::ranges::any_of(node.children, has_name_as_key);
  GNOMON_LET(dict, is_plain ? Ref{c.Allocate({.kind = Object::Kind::kDict})}
                            : CallLibrary(c, "builtins", "dict", {}));
  for (const NodeId id : node.children) {
    const Node& entry = (*c.frame)[id];
    GNOMON_LET(operands, EvaluateEach(c, entry.children));
    const Terms& parts = operands.As<Compound>()->parts;
    GNOMON_LET(done, entry.op == Op::kPair ? SetItem(c, dict, parts[0], parts[1])
                                           : CallMethod(c, dict, "update", parts));
  }
  return dict;
}

// Adds the entries of `**mapping`. False if they are not known.
bool AddKeywords(Context& c, const Term& mapping, Arguments& arguments) {
  const Object* dict = c.ObjectOf(mapping, Object::Kind::kDict);
  if (dict == nullptr) return false;
  for (size_t i = 0; i < dict->keys.size(); ++i) {
    if (!dict->keys[i].Is<std::string>()) return false;
    arguments.keywords.emplace_back(*dict->keys[i].As<std::string>(), dict->parts[i]);
  }
  return true;
}

// After a call that is not followed: PyTorch gives the tensor in `out=` the shape of the result.
void ForgetResized(Context& c, std::span<const NodeId> keywords, const Arguments& arguments) {
  const auto is_output = [&](const auto& keyword) {
    return keyword.first == "out" && ArrayInside(c, keyword.second);
  };
  if (std::ranges::none_of(arguments.keywords, is_output)) return;
  for (const NodeId id : keywords) {
    if ((*c.frame)[id].name == "out") ForgetVariable(c, (*c.frame)[id].children[0]);
  }
}

Term EvaluateCall(Context& c, const Node& node) {
  GNOMON_LET(callee, Evaluate(c, node.children[0]));
  const auto is_keyword = [&](NodeId id) {
    return (*c.frame)[id].op == Op::kKeyword || (*c.frame)[id].op == Op::kDoubleStarred;
  };
  const auto keywords = std::ranges::find_if(node.children, is_keyword);
  const std::span<const NodeId> ids(node.children.begin() + 1, keywords);
  GNOMON_LET(positional, EvaluateElements(c, ids));
  Arguments arguments;
  Term obstacle = positional.Is<Compound>() ? Term() : positional;
  if (!obstacle) arguments.positional = positional.As<Compound>()->parts;
  for (auto id = keywords; id != node.children.end(); ++id) {
    const Node& keyword = (*c.frame)[*id];
    Term value = Evaluate(c, keyword.children[0]);
    if (keyword.op != Op::kKeyword && c.ObjectOf(value, Object::Kind::kInstance) != nullptr) {
      value = CallLibrary(c, "builtins", "_plain_dict", {value});
    }
    if (!value) return {};
    if (keyword.op == Op::kKeyword) {
      arguments.keywords.emplace_back(keyword.name, value);
    } else if (!AddKeywords(c, value, arguments)) {
      obstacle = value;
    }
  }
  if (obstacle) {
    if (node.children.size() == 2 && !obstacle.is_unknown()) {
      return CallLibrary(c, "builtins", "_call_with_sequence", {callee, obstacle});
    }
    if (!obstacle.is_unknown()) NeedsConstant(c, "a number of arguments");
    return CallUnknown(c, arguments);
  }
  for (size_t i = 0; ids.size() == arguments.positional.size() && i < ids.size(); ++i) {
    NoteOperand(c, ids[i], arguments.positional[i]);
  }
  Term result = Call(c, callee, arguments);
  if (result.is_unknown()) ForgetResized(c, {keywords, node.children.end()}, arguments);
  return result;
}

// The value of an expression, and its truth. Both are null if the path ends.
std::pair<Term, Term> EvaluateTest(Context& c, NodeId id) {
  const int unknown_branches = c.unknown_branches;
  Term value = Evaluate(c, id);
  Term truth = value ? Truth(c, value) : Term();
  if (truth && (truth.is_unknown() || c.unknown_branches > unknown_branches)) ForgetTested(c, id);
  return {std::move(value), std::move(truth)};
}

// `and` and `or` give one of their operands.
Term EvaluateShortCircuit(Context& c, const Node& node) {
  const auto [left, truth] = EvaluateTest(c, node.children[0]);
  if (!truth) return {};
  const bool is_and = node.op == Op::kAnd;
  const auto right = [&] { return Evaluate(c, node.children[1]); };
  const auto settled = [&] {
    return truth.IsSameAs(left) && !left.is_unknown() ? Bool(!is_and) : Narrow(c, left);
  };
  return is_and ? Select(c, truth, right, settled) : Select(c, truth, settled, right);
}

Term EvaluateClosure(Context& c, const Node& node) {
  GNOMON_LET(defaults, node.op == Op::kFunction ? EvaluateEach(c, node.children) : Tuple({}));
  Compound closure{.form = Form::kClosure, .parts = defaults.As<Compound>()->parts};
  for (const uint32_t slot : node.function->header().captures)
    closure.parts.push_back(c.Slot(slot));
  closure.routine = c.session.world.RoutineFor(
      {node.function.get(), c.frame->routine->module, c.frame->routine->owner});
  return closure;
}

Term EvaluateFormat(Context& c, const Node& node) {
  Term text = Text("");
  for (const NodeId id : node.children) {
    const Node& part = (*c.frame)[id];
    GNOMON_LET(operands, EvaluateEach(c, part.op == Op::kField ? std::span(part.children)
                                                               : std::span(&id, 1)));
    const Terms& field = operands.As<Compound>()->parts;
    const bool has_spec = field.size() > 1 && !field[1].is_none();
    GNOMON_LET(piece, Format(c, field[0], has_spec ? field[1] : Text(""), part.name == "r"));
    text = DispatchAll(c, {text, piece},
                       [](const Terms& both) { return Concatenate(both[0], both[1]); });
  }
  return text;
}

// Whether an attribute that the library lacks gives a way to change an array's shape or access.
bool MayChangeType(const Context& c, const Term& object, std::string_view attribute) {
  if (ArrayInside(c, object)) return attribute.ends_with('_');
  return object.Is<Array>() && (attribute == "resize" || attribute == "setflags");
}

// The operations that evaluate all their operands first.
Term EvaluateStrict(Context& c, const Node& node) {
  GNOMON_LET(tuple, EvaluateEach(c, node.children));
  const Terms& operands = tuple.As<Compound>()->parts;
  switch (node.op) {
    case Op::kAttribute: {
      Term value = GetAttribute(c, operands[0], node.name);
      if (value.is_unknown() && MayChangeType(c, operands[0], node.name))
        ForgetVariable(c, node.children[0]);
      return value;
    }
    case Op::kSubscript:
      NoteOperand(c, node.children[0], operands[0]);
      return GetItem(c, operands[0], operands[1]);
    case Op::kSlice:
      return Compound{.form = Form::kSlice, .parts = operands};
    case Op::kUnary:
      return Unary(c, node.operation, operands[0]);
    case Op::kBinary:
      for (const int i : {0, 1}) NoteOperand(c, node.children[i], operands[i]);
      return Binary(c, node.operation, operands[0], operands[1]);
    default: {
      CHECK(node.op == Op::kClass);
      const Term body = EvaluateClosure(c, node);
      Term type = DefineClass(c, body, operands);
      if (type.is_unknown()) Leak(c, body);
      return type;
    }
  }
}

Term EvaluateNode(Context& c, const Node& node) {
  switch (node.op) {
    case Op::kVariable:
      return LoadVariable(c, node);
    case Op::kBuiltin:
      if (node.name == "super") return SuperOfCurrentClass(c);
      return LibraryGlobal(c, "builtins", node.name);
    case Op::kTuple:
      return EvaluateElements(c, node.children);
    case Op::kList: {
      GNOMON_LET(elements, EvaluateElements(c, node.children));
      return elements.Is<Compound>() ? NewList(c, elements.As<Compound>()->parts) : elements;
    }
    case Op::kDict:
      return EvaluateDict(c, node);
    case Op::kCall:
      return EvaluateCall(c, node);
    case Op::kAnd:
    case Op::kOr:
      return EvaluateShortCircuit(c, node);
    case Op::kConditional: {
      GNOMON_LET(condition, EvaluateCondition(c, node.children[0]));
      return Select(
          c, condition, [&] { return Evaluate(c, node.children[1]); },
          [&] { return Evaluate(c, node.children[2]); });
    }
    case Op::kNamed: {
      GNOMON_LET(value, Evaluate(c, node.children[1]));
      return Assign(c, node.children[0], value) ? value : Term();
    }
    case Op::kFormat:
      return EvaluateFormat(c, node);
    case Op::kFunction:
      return EvaluateClosure(c, node);
    case Op::kImport:
      return Import(c, c.frame->routine->module->Resolve(node.name));
    case Op::kUnsupported:
      // A definition that is not followed comes with its function, but only the header is there.
      if (node.function != nullptr) Leak(c, EvaluateClosure(c, node));
      return Unsupported(c, node.name);
    default:
      return EvaluateStrict(c, node);
  }
}

}  // namespace

Term EvaluateLiteral(const graph::Literal& literal) {
  if (const auto* number = std::get_if<Number>(&literal)) return PythonNumber(*number);
  if (const auto* text = std::get_if<std::string>(&literal)) return Text(*text);
  return std::holds_alternative<graph::Ellipsis>(literal) ? Singleton::kEllipsis : Singleton::kNone;
}

Term Evaluate(Context& c, NodeId id) {
  const Node& node = (*c.frame)[id];
  if (node.op == Op::kConstant) return EvaluateLiteral(node.literal);
  if (c.session.plan.HasErrorAt(node.span)) return Unknown();
  const AtNode at(c, node);
  const auto evaluate = [&] { return WithinLimits(c, EvaluateNode(c, node)); };
  Term value = IsObserved(c) ? ObserveValue(c, id, evaluate) : evaluate();
  // What is unknown comes with a finding, and then no program runs. Should that ever be missing,
  // the run must not go on as if the value did not matter.
  if (value.is_unknown() && !c.frame->in_library() && !c.session.world.options().checks) {
    c.builder().Check(c.builder().Bool(false),
                      {Code::kUnsupported, "Gnomon has lost track of this value"});
  }
  return value;
}

Term EvaluateCondition(Context& c, NodeId id) {
  const Node& node = (*c.frame)[id];
  if (c.session.plan.HasErrorAt(node.span)) return Unknown();
  const AtNode at(c, node);
  if (node.op != Op::kAnd && node.op != Op::kOr) return EvaluateTest(c, id).second;
  GNOMON_LET(left, EvaluateCondition(c, node.children[0]));
  const auto right = [&] { return EvaluateCondition(c, node.children[1]); };
  const auto settled = [&] { return Bool(node.op == Op::kOr); };
  return node.op == Op::kAnd ? Select(c, left, right, settled) : Select(c, left, settled, right);
}

void NoteOperand(Context& c, NodeId id, const Term& operand) {
  if (!c.frame->in_library()) c.site.operands.emplace_back((*c.frame)[id].span, operand);
}

}  // namespace gnomon::infer
