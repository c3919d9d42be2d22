// Reads and assigns variables, and the other targets of assignments.

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gnomon/infer/absence.h"
#include "gnomon/infer/attributes.h"
#include "gnomon/infer/calls.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/loans.h"
#include "gnomon/infer/observe.h"
#include "gnomon/infer/operators.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/tracing.h"
#include "gnomon/infer/unknown.h"

namespace gnomon::infer {
namespace {

using graph::Node;
using graph::NodeId;
using graph::Op;
using Scope = graph::Variable::Scope;

Term LoadGlobal(Context& c, const std::string& name) {
  Module& module = *c.frame->routine->module;
  const Term own = FindGlobal(c, module, name);
  if (own && !own.Is(Singleton::kUnbound)) return own;
  World& world = c.session.world;
  if (!module.in_library() && world.links().IsAssigned({&world.builtins(), name}))
    return Unsupported(c, absl::StrCat("a program that changes `builtins.", name, "`"));
  if (Term builtin = FindGlobal(c, world.builtins(), name)) return builtin;
  const Term absent = LibraryGlobal(c, "builtins", "_ABSENT");
  const auto is_name = [&](const Term& other) { return *other.As<std::string>() == name; };
  if (!module.star_imports().empty() || module.IsOpenEnded() || name.starts_with("__") ||
      std::ranges::any_of(absent.As<Compound>()->parts, is_name)) {
    return Unsupported(c, absl::StrCat("`", name, "`"));
  }
  std::vector<std::string> names = module.Names();
  for (const graph::Slot& slot : c.frame->body->slots) names.push_back(slot.name);
  for (std::string& builtin : world.builtins().Names()) names.push_back(std::move(builtin));
  return Fail(
      c, Code::kUndefinedName,
      {absl::StrCat("the name `", name, "` is not defined", SuggestName(name, std::move(names)))});
}

Term StoreVariable(Context& c, const Node& node, const Term& value) {
  if (node.variable.scope == Scope::kLocal) return c.Slot(node.variable.index) = value;
  if (node.variable.scope == Scope::kGlobal) {
    const std::optional<ObjectId> cell = CellToAssign(c, node.name);
    return cell ? StoreInCell(c, *cell, value) : None();
  }
  return DispatchAll(c, {c.Slot(node.variable.index)}, [&](const Terms& cell) {
    return StoreInCell(c, cell[0].As<Ref>()->id, value);
  });
}

// Gives a value of the graph the name of the first variable that holds it, for dumps.
void NameValue(Context& c, const std::string& name, const Term& term) {
  ValueId value = ir::kNoValue;
  if (const Term array = Unwrapped(c, term); array.Is<Array>())
    value = c[array.As<Array>()->buffer].data;
  if (const auto* scalar = term.As<Scalar>()) value = scalar->value;
  if (value == ir::kNoValue || name.starts_with('%') || c.frame->in_library()) return;
  if (c.function[value].name.empty()) c.function[value].name = name;
}

bool Unpack(Context& c, const Node& targets, const Term& value) {
  const std::vector<NodeId>& parts = targets.children;
  const auto star =
      std::ranges::find(parts, Op::kStarred, [&](NodeId id) { return (*c.frame)[id].op; });
  const Term values = DispatchAll(c, {value}, [&](const Terms& iterable) {
    return UnpackIterable(
        c, iterable[0], std::ssize(parts),
        star == parts.end() ? std::nullopt : std::optional<int>(star - parts.begin()));
  });
  if (!values) return false;
  for (size_t i = 0; i < parts.size(); ++i) {
    const Term part = values.is_unknown() ? values : values.As<Compound>()->parts[i];
    if (!Assign(c, parts[i], part)) return false;
  }
  return true;
}

// An attribute or an element, with its operands evaluated once.
class Place {
 public:
  Place(Context& c, const Node& node) : c_(c), node_(node) {
    object_ = Evaluate(c, node.children[0]);
    if (!object_ || node.op != Op::kSubscript) return;
    NoteOperand(c, node.children[0], object_);
    index_ = Evaluate(c, node.children[1]);
    if (!index_) object_ = {};
  }

  explicit operator bool() const { return static_cast<bool>(object_); }
  const Term& object() const { return object_; }
  Term Load() const {
    return index_ ? GetItem(c_, object_, index_) : GetAttribute(c_, object_, node_.name);
  }
  Term Store(const Term& value) const {
    return index_ ? SetItem(c_, object_, index_, value)
                  : SetAttribute(c_, object_, node_.name, value);
  }
  Term Delete() const {
    return index_ ? CallMethod(c_, object_, "__delitem__", {index_}) : Store(Unbound());
  }

 private:
  Context& c_;
  const Node& node_;
  Term object_;
  Term index_;
};

}  // namespace

Term LoadVariable(Context& c, const Node& variable) {
  Term value;
  if (variable.variable.scope == Scope::kGlobal) {
    value = LoadGlobal(c, variable.name);
  } else if (variable.variable.scope == Scope::kLocal) {
    value = c.Slot(variable.variable.index);
  } else {
    value = DispatchAll(c, {c.Slot(variable.variable.index)},
                        [&](const Terms& cell) { return c[cell[0].As<Ref>()->id].parts[0]; });
  }
  return RequireBound(c, value, Code::kUndefinedName, [&] {
    return Phrase{absl::StrCat("`", variable.name, "` is read before it has a value")};
  });
}

bool Assign(Context& c, NodeId target, const Term& value) {
  const Node& node = (*c.frame)[target];
  if (node.op == Op::kStarred) return Assign(c, node.children[0], value);
  if (node.op == Op::kVariable) {
    NameValue(c, node.name, value);
    ObserveStore(c, target, value);
    return static_cast<bool>(StoreVariable(c, node, value));
  }
  const AtNode at(c, node);
  const bool has_failed = c.session.plan.HasErrorAt(node.span);
  if (node.op == Op::kTuple) return Unpack(c, node, has_failed ? Unknown() : value);
  if (has_failed) return true;
  const Place place(c, node);
  if (!place) return false;
  ObserveStore(c, target, value);
  const Term stored = place.Store(value);
  if (!stored) return false;
  // No other assignment changes the shape of an array, or lets a read-only one be written.
  if (node.op == Op::kAttribute && stored.is_unknown() &&
      (Unwrapped(c, place.object()).Is<Array>() || node.name == "writeable"))
    ForgetVariable(c, node.children[0]);
  return true;
}

bool Augment(Context& c, const Node& statement) {
  const NodeId target = statement.children[0];
  const Node& node = (*c.frame)[target];
  const auto combine = [&](const Term& old) -> Term {
    if (!old) return {};
    GNOMON_LET(operand, Evaluate(c, statement.children[1]));
    if (c.session.plan.HasErrorAt(statement.span)) return Unknown();
    if (!c.frame->in_library()) c.site.operands.clear();
    NoteOperand(c, target, old);
    NoteOperand(c, statement.children[1], operand);
    return InPlace(c, statement.operation, old, operand);
  };
  if (node.op == Op::kVariable) {
    const Term updated = combine(Evaluate(c, target));
    return updated && GuardTracedUpdate(c, node, updated) && Assign(c, target, updated);
  }
  if (c.session.plan.HasErrorAt(statement.span)) return true;
  const Place place(c, node);
  const Term old = place ? place.Load() : Term();
  const Term updated = combine(old);
  if (updated && IsObserved(c)) {
    const AtNode at(c, node);
    NoteOperand(c, node.children[0], place.object());
    ObserveStore(c, target, updated);
  }
  // A loan that was updated in place is in its list already.
  const auto* ref = updated.As<Ref>();
  if (ref != nullptr && old.Is<Ref>() && old.As<Ref>()->id == ref->id && IsLoan(c[ref->id]) &&
      c.ObjectOf(place.object(), Object::Kind::kSequence) != nullptr) {
    return true;
  }
  return updated && place.Store(updated);
}

bool Delete(Context& c, NodeId target) {
  const Node& node = (*c.frame)[target];
  if (node.op == Op::kTuple) {
    return std::ranges::all_of(node.children, [&](NodeId part) { return Delete(c, part); });
  }
  if (node.op == Op::kVariable) return Evaluate(c, target) && StoreVariable(c, node, Unbound());
  const Place place(c, node);
  return place && place.Delete();
}

}  // namespace gnomon::infer
