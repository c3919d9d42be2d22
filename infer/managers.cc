#include "gnomon/infer/managers.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "gnomon/infer/calls.h"
#include "gnomon/infer/interpreter.h"
#include "gnomon/infer/report.h"

namespace gnomon::infer {
namespace {

using graph::NodeId;
using graph::Op;

struct Halves {
  std::vector<NodeId> before;
  NodeId yield = graph::kAbsent;
  std::vector<NodeId> after;
};

// No exception is ever caught, so a `finally` block just follows its body.
void Flatten(const graph::Body& body, NodeId id, std::vector<NodeId>& statements) {
  const graph::Node& node = body[id];
  if (node.op != Op::kBlock && (node.op != Op::kTry || node.children.size() > 3)) {
    statements.push_back(id);
    return;
  }
  for (const NodeId child : node.children) Flatten(body, child, statements);
}

std::optional<Halves> Split(const graph::Body& body) {
  if (std::ranges::count(body.nodes, Op::kYield, &graph::Node::op) != 1 ||
      std::ranges::count(body.nodes, Op::kReturn, &graph::Node::op) != 0) {
    return std::nullopt;
  }
  std::vector<NodeId> all;
  Flatten(body, body.root, all);
  const auto yield = std::ranges::find(all, Op::kYield, [&](NodeId id) { return body[id].op; });
  if (yield == all.end()) return std::nullopt;
  return Halves{{all.begin(), yield}, *yield, {yield + 1, all.end()}};
}

// None of the statements can jump out.
bool Run(Context& c, std::span<const NodeId> statements) {
  return std::ranges::all_of(statements, [&](NodeId id) { return Enter(c, Execute(c, id)); });
}

}  // namespace

Term RunToYield(Context& c, const Term& generator) {
  const Object* call = c.ObjectOf(generator, Object::Kind::kGenerator);
  const std::optional<Halves> halves =
      call == nullptr || call->parts.empty()
          ? std::nullopt
          : Split(call->parts[0].As<Compound>()->routine->function->body());
  if (!halves) {
    Unsupported(c, "a context manager that returns, catches, or has its `yield` inside a block");
    return CallUnknown(c, {{generator}});
  }
  Object used = *call;
  const Terms parts = std::exchange(used.parts, {});
  c.Mutate(generator.As<Ref>()->id, std::move(used));
  Frame frame = PushFrame(c, *parts[0].As<Compound>(), {parts.begin() + 1, parts.end()});
  const Scoped current(c.frame, &frame);
  if (!Run(c, halves->before)) return {};
  const std::vector<NodeId>& operands = frame[halves->yield].children;
  const bool is_bare = operands.empty() || operands[0] == graph::kAbsent;
  GNOMON_LET(value, is_bare ? None() : Evaluate(c, operands[0]));
  Terms suspended = std::move(c.state.frames.back());
  c.state.frames.pop_back();
  return Tuple({value, Tuple({parts[0], Tuple(std::move(suspended))})});
}

Term RunFromYield(Context& c, const Term& suspended) {
  const Terms& parts = suspended.As<Compound>()->parts;
  if (!parts[0].Is<Compound>() || !parts[1].Is<Compound>()) {
    Unsupported(c, "a `@contextmanager` that is chosen at run time");
    return CallUnknown(c, {parts});
  }
  const Compound& closure = *parts[0].As<Compound>();
  const size_t count = closure.routine->function->header().parameters.size();
  Frame frame = PushFrame(c, closure, Terms(count, None()));
  c.state.frames.back() = parts[1].As<Compound>()->parts;
  const Scoped current(c.frame, &frame);
  if (!Run(c, Split(*frame.body)->after)) return {};
  c.state.frames.pop_back();
  return None();
}

}  // namespace gnomon::infer
