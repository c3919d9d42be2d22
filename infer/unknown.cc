#include "gnomon/infer/unknown.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "gnomon/infer/globals.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/syntax.h"
#include "gnomon/infer/tensors.h"

namespace gnomon::infer {
namespace {

using graph::Node;
using graph::NodeId;
using graph::Op;
using Scope = graph::Variable::Scope;

void LeakGlobal(Context& c, Module& module, const std::string& name) {
  Session& session = c.session;
  const Global global{&module, name};
  if (!session.leaked_globals.insert(global).second) return;
  if (const std::optional<ObjectId> cell = CellOf(session, global)) {
    Leak(c, module.IsAssignedByFunction(name) ? Term(Ref{*cell}) : c[*cell].parts[0]);
  } else if (const auto known = session.constants.find(global); known != session.constants.end()) {
    Leak(c, Term(known->second.value));
  }
  for (const Module::Statement* binder : module.BindersOf(name)) {
    for (const std::string& other : binder->defers) LeakGlobal(c, module, other);
  }
}

void LeakCode(Context& c, const graph::Function& function, Module& module) {
  if (module.in_library() || !c.session.leaked_definitions.insert(&function).second) return;
  for (const std::string& name : function.header().globals) LeakGlobal(c, module, name);
}

// It may gain attributes, and one that is None is waiting for a value.
void LeakClass(Context& c, Class* type) {
  if (type == nullptr || type->in_library || !c.session.leaked_definitions.insert(type).second)
    return;
  for (auto& [name, attribute] : type->attributes) {
    Leak(c, attribute);
    if (attribute.is_none() && !name.starts_with("__")) attribute = Unknown();
  }
  type->attributes["__incomplete__"] = Bool(true);
  for (Class* base : type->order) LeakClass(c, base);
}

void LeakObject(Context& c, ObjectId id) {
  Object object = c[id];
  if (object.kind == Object::Kind::kUnknown) return;
  const Terms parts = std::exchange(object.parts, {Unknown()});
  c.state.heap.Set(id, object.kind == Object::Kind::kCell ? object : Object());
  LeakClass(c, object.type);
  for (const Term& part : parts) Leak(c, part);
  for (const Term& lender : object.lender) Leak(c, lender);
}

// The cell that holds the variable, if it is in one.
std::optional<ObjectId> CellOfVariable(Context& c, const Node& node) {
  if (node.variable.scope == Scope::kGlobal) return CellInSight(c, node.name);
  const auto* cell =
      node.variable.scope == Scope::kCell ? c.Slot(node.variable.index).As<Ref>() : nullptr;
  return cell != nullptr ? std::optional(cell->id) : std::nullopt;
}

// Null for a global that is a constant.
Term Peek(Context& c, const Node& node) {
  if (node.variable.scope == Scope::kLocal) return c.Slot(node.variable.index);
  const std::optional<ObjectId> cell = CellOfVariable(c, node);
  return cell ? c[*cell].parts[0] : Term();
}

bool IsDefinition(const Term& term) {
  return term.Is<Module*>() || term.Is<Class*>() || term.As(Compound::Form::kClosure) != nullptr;
}

class Skipper {
 public:
  explicit Skipper(Context& c) : c_(c), frame_(*c.frame) {}

  void Visit(NodeId id, bool in_loop) {
    if (id == graph::kAbsent) return;
    const Node& node = frame_[id];
    if (node.op == Op::kVariable) return Mention(id);
    const bool leaves_loop = node.op == Op::kBreak || node.op == Op::kContinue;
    if (node.op == Op::kReturn || node.op == Op::kYield || (leaves_loop && !in_loop))
      jumps_.push_back(node.op);
    if (node.function != nullptr) {
      for (const uint32_t slot : node.function->header().captures) Leak(c_, c_.Slot(slot));
      LeakCode(c_, *node.function, *frame_.routine->module);
    }
    const bool is_loop = node.op == Op::kFor || node.op == Op::kWhile;
    for (size_t i = 0; i < node.children.size(); ++i) {
      const bool is_body = is_loop && i + 2 == node.children.size();
      Visit(node.children[i], in_loop || is_body);
      if (IsTarget(node.op, i)) Bind(node.children[i]);
    }
  }

  // Takes each way out in turn, on a condition of which nothing is known.
  Outcome Leave(size_t next = 0) {
    constexpr Op kJumps[] = {Op::kYield, Op::kReturn, Op::kBreak, Op::kContinue};
    if (next == std::size(kJumps)) return FallThrough(c_);
    const auto otherwise = [&] { return Leave(next + 1); };
    if (std::ranges::find(jumps_, kJumps[next]) == jumps_.end()) return otherwise();
    return Branch(c_, Unknown(), [&] { return Take(kJumps[next]); }, otherwise);
  }

 private:
  void Mention(NodeId id) {
    const Node& node = frame_[id];
    if (node.variable.scope == Scope::kGlobal) LeakGlobal(c_, *frame_.routine->module, node.name);
    const Term value = Peek(c_, node);
    Leak(c_, value);
    if (!value.Is<Array>() && !IsDefinition(value)) ForgetVariable(c_, id);
  }

  void Bind(NodeId id) {
    if (id == graph::kAbsent) return;
    const Node& node = frame_[id];
    if (node.op == Op::kVariable) Assign(c_, id, Unknown());
    if (node.op == Op::kAttribute) ForgetVariable(c_, node.children[0]);
    if (node.op != Op::kTuple && node.op != Op::kStarred) return;
    for (const NodeId part : node.children) Bind(part);
  }

  Outcome Take(Op jump) {
    if (jump == Op::kYield) return frame_.on_yield(Unknown());
    if (jump != Op::kReturn)
      return Jump(c_, jump == Op::kBreak ? frame_.on_break : frame_.on_continue);
    if (frame_.on_yield == nullptr) c_.state.result = Unknown();
    return Jump(c_, frame_.on_return);
  }

  Context& c_;
  Frame& frame_;
  std::vector<Op> jumps_;
};

}  // namespace

void Leak(Context& c, const Term& term) {
  c.oldest_changed = Context::kEverything;
  if (ArrayInside(c, term)) return;
  if (const auto* compound = term.As<Compound>()) {
    for (const Term& part : compound->parts) Leak(c, part);
    LeakClass(c, compound->type);
    if (compound->routine != nullptr)
      LeakCode(c, *compound->routine->function, *compound->routine->module);
  } else if (const auto* choice = term.As<Choice>()) {
    for (const Term& member : choice->members) Leak(c, member);
  } else if (const auto* ref = term.As<Ref>()) {
    LeakObject(c, ref->id);
  } else if (const auto* type = term.As<Class*>()) {
    LeakClass(c, *type);
  } else if (const auto* module = term.As<Module*>(); module != nullptr) {
    c.session.leaked_definitions.insert(*module);
  }
}

void ForgetTested(Context& c, NodeId condition) {
  if (condition == graph::kAbsent) return;
  const Node& node = (*c.frame)[condition];
  const bool compares = node.op == Op::kBinary && (node.operation == graph::Operator::kEqual ||
                                                   node.operation == graph::Operator::kNotEqual ||
                                                   node.operation >= graph::Operator::kIs);
  for (size_t i = 0; i < node.children.size(); ++i) {
    const NodeId child = node.children[i];
    ForgetTested(c, child);
    if (!compares && (node.op != Op::kCall || i == 0)) continue;
    const Node& operand = (*c.frame)[child];
    if (operand.op == Op::kVariable && !IsDefinition(Peek(c, operand))) ForgetVariable(c, child);
  }
}

void ForgetVariable(Context& c, NodeId id) {
  const Node& node = (*c.frame)[id];
  if (node.op == Op::kAttribute || node.op == Op::kSubscript)
    return ForgetVariable(c, node.children[0]);
  if (node.op != Op::kVariable) return;
  if (node.variable.scope == Scope::kLocal) {
    Leak(c, std::exchange(c.Slot(node.variable.index), Unknown()));
  } else if (const std::optional<ObjectId> cell = CellOfVariable(c, node)) {
    LeakObject(c, *cell);
  }
}

Outcome Skip(Context& c, NodeId statement) {
  Skipper skipper(c);
  skipper.Visit(statement, /*in_loop=*/false);
  return skipper.Leave();
}

}  // namespace gnomon::infer
