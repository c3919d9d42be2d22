#include "gnomon/infer/observe.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "gnomon/infer/describe.h"
#include "gnomon/infer/instance.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using graph::Op;

bool ObservesAll(const Context& c) { return c.session.world.options().observes; }

AbstractValue TypeOf(Context& c, const Term& term) {
  constexpr size_t kMaxRemembered = 16;
  if (!term.Is<Array>()) return Describe(c, term);
  const DType dtype = DTypeOf(c, term);
  for (const auto& [known, type] : c.described) {
    if (known.dtype == dtype && known.shape == term.As<Array>()->shape()) return type;
  }
  if (c.described.size() == kMaxRemembered) c.described.erase(c.described.begin());
  return c.described.emplace_back(abstract::Array{dtype, ShapeOf(term)}, Describe(c, term)).second;
}

Observation ObservationAt(Context& c, graph::NodeId id, const Term& value) {
  const graph::Node& node = (*c.frame)[id];
  Observation seen{.span = node.span, .body = c.frame->body, .id = id, .type = TypeOf(c, value)};
  if (c.site.span != node.span) return seen;
  for (const auto& [span, operand] : c.site.operands) {
    // A join may have dropped an operand that nothing refers to any more.
    const Term inside = Unwrapped(c, operand);
    const auto* array = inside.As<Array>();
    const bool is_there =
        array != nullptr ? c.state.heap.Contains(array->buffer) : IsNumeric(operand);
    seen.operands.push_back(is_there ? TypeOf(c, operand) : AbstractValue());
  }
  return seen;
}

}  // namespace

bool IsObserved(const Context& c) {
  return (ObservesAll(c) || c.session.world.options().checks) && !c.frame->in_library();
}

Term ObserveValue(Context& c, graph::NodeId id, absl::FunctionRef<Term()> evaluate) {
  const int64_t first_new = c.next_object;
  const int64_t outer = std::exchange(c.oldest_changed, Context::kNothing);
  Term value = evaluate();
  const bool is_pure = c.oldest_changed >= first_new;
  c.oldest_changed = std::min(c.oldest_changed, outer);
  const Op op = (*c.frame)[id].op;
  const bool computes =
      op == Op::kCall || op == Op::kBinary || op == Op::kUnary || op == Op::kSubscript;
  const Term inside = Unwrapped(c, value);
  const auto* array = inside.As<Array>();
  const bool is_numpy = value.Is<Scalar>() && !value.As<Scalar>()->weak;
  if (!value || !(ObservesAll(c) || array != nullptr || (computes && is_numpy))) return value;
  Observation& seen = c.log.observations.emplace_back(ObservationAt(c, id, value));
  seen.is_pure = is_pure;
  if (array != nullptr) {
    seen.is_new = array->buffer >= first_new;
    const auto& indices = array->stages.back().window.indices;
    seen.has_new_axis =
        std::ranges::count(indices, array->rank() - 1, &ir::AxisMap::Index::axis) == 0;
  }
  return value;
}

void ObserveStore(Context& c, graph::NodeId target, const Term& value) {
  if (!IsObserved(c) || (!ObservesAll(c) && (*c.frame)[target].op != Op::kSubscript)) return;
  c.log.observations.emplace_back(ObservationAt(c, target, value)).kind = Observation::Kind::kStore;
}

void ObserveParameter(Context& c, const graph::Parameter& parameter, const Term& value) {
  if (!ObservesAll(c)) return;
  c.log.observations.push_back(
      {.kind = Observation::Kind::kParameter, .span = parameter.span, .type = Describe(c, value)});
}

Observations ObservationsOf(Session& session) {
  Observations found;
  absl::flat_hash_set<const Log*> visited;
  for (std::vector<const Log*> pending = {&session.log}; !pending.empty();) {
    const Log& log = *pending.back();
    pending.pop_back();
    found.all.insert(found.all.end(), log.observations.begin(), log.observations.end());
    for (auto callee = log.callees.rbegin(); callee != log.callees.rend(); ++callee) {
      if (visited.insert(&(*callee)->log).second) pending.push_back(&(*callee)->log);
    }
  }
  for (const Module& module : session.world.modules()) {
    if (module.in_library() || found.all.empty()) continue;
    found.modules.insert(found.modules.end(), module.parsed().begin(), module.parsed().end());
  }
  return found;
}

}  // namespace gnomon::infer
