#include "gnomon/infer/control.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/log/check.h"
#include "gnomon/infer/numbers.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/schema.h"

namespace gnomon::infer {
namespace {

// The truth of `tag == code`, where nothing is to be proved.
Term TagIs(Context& c, const Dim& tag, int64_t code) {
  const Condition is = Equal(tag, code);
  if (const std::optional<bool> known = is.AsConstant()) return Bool(*known);
  return Scalar{kBool, true, std::nullopt, c.builder().Test(is), {is}, {!is}};
}

Outcome ForkAndMerge(Context& c, const Term& condition, const Parting& parting, Continuation then,
                     Continuation otherwise) {
  if (const std::optional<bool> known = ConstantBool(condition))
    return *known ? then() : otherwise();
  Fork fork(c, condition, parting);
  fork.Run(0, then);
  fork.Run(1, otherwise);
  return std::move(fork).Merge();
}

Outcome Yielding(Context& c, const Term& value) {
  if (!value) return {};
  c.state.result = value;
  return FallThrough(c);
}

Term ResultOf(Context& c, Outcome outcome) {
  return Enter(c, std::move(outcome)) ? std::exchange(c.state.result, {}) : Term();
}

class Dispatcher {
 public:
  Dispatcher(Context& c, Parting (*parting)(const Context&),
             absl::FunctionRef<Outcome(const Term&)> operation)
      : c_(c), parting_(parting), operation_(operation) {}

  Outcome Run(const Term& original) {
    const Term term = Narrow(c_, original);
    if (const auto* boxed = term.As<Boxed>()) {
      const Term instance = Unbox(c_, *boxed);
      return instance ? Run(instance) : Outcome();
    }
    if (const Object* lost = c_.ObjectOf(term, Object::Kind::kUnknown)) {
      return operation_(lost->keys.empty() ? Unknown()
                                           : Unsupported(c_, *lost->keys[0].As<std::string>()));
    }
    const auto* choice = term.As<Choice>();
    if (choice == nullptr) return operation_(term);
    std::vector<int> positions;
    for (int k = 0; k < choice->members.size(); ++k) {
      if (choice->members[k]) positions.push_back(k);
    }
    std::vector<std::pair<size_t, size_t>> failures;
    Outcome outcome = RunMembers(*choice, positions, failures);
    if (!failures.empty()) c_.LeaveOpen(choice->tag);
    // If every member fails, the first error speaks for them all.
    for (size_t i = outcome.arms.empty() ? 1 : 0; i < failures.size(); ++i) {
      for (size_t at = failures[i].first; at < failures[i].second; ++at) {
        Finding::Kind& kind = c_.session.findings[at].kind;
        if (kind == Finding::Kind::kError) kind = Finding::Kind::kHazard;
      }
    }
    return outcome;
  }

 private:
  Outcome RunMembers(const Choice& choice, std::span<const int> positions,
                     std::vector<std::pair<size_t, size_t>>& failures) {
    const auto first = [&] {
      if (positions.size() == 1) c_.state.facts.Assume(Equal(choice.tag, positions[0]));
      const size_t before = c_.session.findings.size();
      Outcome outcome = Run(choice.members[positions[0]]);
      if (outcome.arms.empty()) failures.emplace_back(before, c_.session.findings.size());
      return outcome;
    };
    if (positions.size() == 1) return first();
    const Term is_first = TagIs(c_, choice.tag, positions[0]);
    return ForkAndMerge(c_, is_first, parting_(c_), first,
                        [&] { return RunMembers(choice, positions.subspan(1), failures); });
  }

  Context& c_;
  Parting (*parting_)(const Context&);
  absl::FunctionRef<Outcome(const Term&)> operation_;
};

}  // namespace

Outcome::Arm* Outcome::Find(Exit exit) {
  const auto arm = std::ranges::find(arms, exit, &Arm::exit);
  return arm == arms.end() ? nullptr : &*arm;
}

Joiner::Side Outcome::SideOf(Exit exit) {
  const Arm* arm = Find(exit);
  if (arm == nullptr) return {};
  if (arms.size() == 1) return {&arm->state};
  return {&arm->state, {Equal(tag, arm->code)}};
}

Outcome Leave(Context& c, Exit exit) {
  Outcome outcome;
  outcome.arms.push_back({.exit = exit, .code = exit, .state = std::move(c.state)});
  return outcome;
}

Outcome Jump(Context& c, const Target& target) {
  Prune(c, target.live);
  c.state.frames.resize(target.frame_count);
  return Leave(c, target.exit);
}

void Prune(Context& c, const SlotSet* live) {
  // The variables of a class body become its attributes.
  if (live == nullptr ||
      c.frame->routine->function->header().kind == graph::Function::Kind::kClassBody)
    return;
  Terms& variables = c.state.frames[c.frame->index];
  for (size_t slot = 0, count = live->size(); slot < count; ++slot) {
    if (variables[slot] && !(*live)[slot] && !c.frame->body->slots[slot].is_cell)
      variables[slot] = {};
  }
}

void CollectGarbage(Context& c) {
  if (c.state.heap.entries().size() < 2 * c.survivors) return;
  const Parting parting = Parting::BeforeStatement(c);
  const State before = std::move(c.state);
  std::vector<Phi> none;
  c.state = Joiner(c, parting, {Joiner::Side{&before}, Joiner::Side{&before}}, none).Join();
  c.survivors = c.state.heap.entries().size();
}

bool Enter(Context& c, Outcome outcome) {
  if (outcome.arms.empty()) return false;
  CHECK_EQ(outcome.arms.size(), 1);
  c.state = std::move(outcome.arms.front().state);
  return true;
}

Outcome Resume(Context& c, Outcome outcome, Exit exit, Continuation rest) {
  Outcome::Arm* arm = outcome.Find(exit);
  if (arm == nullptr) return outcome;
  c.state = std::move(arm->state);
  if (outcome.arms.size() == 1) return rest();
  const Term is_taken = TagIs(c, outcome.tag, arm->code);
  std::erase_if(outcome.arms, [&](const Outcome::Arm& other) { return other.exit == exit; });
  return ForkAndMerge(c, is_taken, Parting::BeforeStatement(c), rest,
                      [&] { return std::move(outcome); });
}

Fork::Fork(Context& c, const Term& condition, const Parting& parting)
    : c_(c), is_unknown_(condition.is_unknown()), parting_(parting), before_(std::move(c.state)) {
  if (condition.is_unknown()) {
    ++c.unknown_branches;
    condition_.value = c.builder().Undefined(ir::Type::Scalar(kBool));
  } else {
    condition_ = *condition.As<Scalar>();
  }
  for (ir::RegionId& region : regions_) region = c.function.NewRegion();
}

void Fork::Run(int side, Continuation branch) {
  c_.state = before_;
  for (const Condition& fact : side == 0 ? condition_.if_true : condition_.if_false) {
    c_.state.facts.Assume(fact);
  }
  RunInRegion(side, branch);
}

bool Fork::Extend(Continuation rest) {
  for (const int side : {0, 1}) {
    Outcome& other = outcomes_[1 - side];
    if (!outcomes_[side].Only(kFallThrough) || other.arms.empty() || other.Find(kFallThrough))
      continue;
    Enter(c_, std::move(outcomes_[side]));
    RunInRegion(side, rest);
    return true;
  }
  return false;
}

void Fork::RunInRegion(int side, Continuation branch) {
  const Scoped region(c_.region, regions_[side]);
  const Scoped unpacked(c_.unpacked, c_.unpacked);
  Findings& findings = c_.session.findings;
  const size_t count = findings.size();
  outcomes_[side] = branch();
  for (Finding& finding : std::span(findings).subspan(count)) {
    finding.is_conditional = true;
    if (is_unknown_ && finding.may_be_guarded) finding.kind = Finding::Kind::kHazard;
  }
}

Outcome Fork::Merge() && {
  const ir::Builder b = c_.builder();
  ir::Node node{
      .op = ir::Op::kIf, .operands = {condition_.value}, .regions = {regions_[0], regions_[1]}};
  // A side that never ends needs no join: the other simply follows the `if`.
  for (const int side : {0, 1}) {
    if (!outcomes_[1 - side].arms.empty()) continue;
    b.Append(std::move(node));
    std::vector<ir::NodeId>& outer = c_.function[c_.region].nodes;
    for (const ir::NodeId id : std::exchange(c_.function[regions_[side]].nodes, {}))
      outer.push_back(id);
    return std::move(outcomes_[side]);
  }

  std::set<Exit> exits;
  for (const Outcome& outcome : outcomes_) {
    for (const Outcome::Arm& arm : outcome.arms) exits.insert(arm.exit);
  }
  Outcome merged;
  std::vector<Phi> phis;
  for (const Exit exit : exits) {
    Joiner joiner(c_, parting_, {outcomes_[0].SideOf(exit), outcomes_[1].SideOf(exit)}, phis);
    merged.arms.push_back({exit, exit, joiner.Join()});
  }
  if (exits.size() > 1) {
    Phi& tag = phis.emplace_back(c_.function.NewValue(ir::Type::Scalar(kI64)));
    merged.tag = ir::SymbolFor(tag.value);
    for (const int side : {0, 1}) {
      tag.sources[side] = [&outcome = outcomes_[side]](const ir::Builder& in) {
        std::vector<std::pair<int64_t, int64_t>> codes;
        for (const Outcome::Arm& arm : outcome.arms) codes.emplace_back(arm.code, arm.exit);
        return EmitRenumbering(in, outcome.tag, codes);
      };
    }
  }
  for (const int side : {0, 1}) {
    c_.function[regions_[side]].yields = EmitSources(b.In(regions_[side]), phis, side);
  }
  for (const Phi& phi : phis) node.results.push_back(phi.value);
  b.Append(std::move(node));
  return merged;
}

Outcome Branch(Context& c, const Term& condition, Continuation then, Continuation otherwise) {
  return ForkAndMerge(c, condition, Parting::BeforeStatement(c), then, otherwise);
}

Term Select(Context& c, const Term& condition, absl::FunctionRef<Term()> then,
            absl::FunctionRef<Term()> otherwise) {
  if (const std::optional<bool> known = ConstantBool(condition))
    return *known ? then() : otherwise();
  return ResultOf(
      c, ForkAndMerge(
             c, condition, Parting::InsideExpression(c), [&] { return Yielding(c, then()); },
             [&] { return Yielding(c, otherwise()); }));
}

bool IsIndirect(const Context& c, const Term& term) {
  return term.Is<Choice>() || term.Is<Boxed>() ||
         c.ObjectOf(term, Object::Kind::kUnknown) != nullptr;
}

Term Dispatch(Context& c, const Term& term, absl::FunctionRef<Term(const Term&)> operation) {
  if (!IsIndirect(c, term)) return operation(term);
  const auto as_statement = [&](const Term& member) { return Yielding(c, operation(member)); };
  return ResultOf(c, Dispatcher(c, Parting::InsideExpression, as_statement).Run(term));
}

Outcome DispatchStatement(Context& c, const Term& term,
                          absl::FunctionRef<Outcome(const Term&)> operation) {
  return Dispatcher(c, Parting::BeforeStatement, operation).Run(term);
}

Term DispatchAll(Context& c, const Terms& terms, absl::FunctionRef<Term(const Terms&)> operation) {
  if (std::ranges::any_of(terms, &Term::is_unknown)) return Unknown();
  const auto indirect =
      std::ranges::find_if(terms, [&](const Term& t) { return IsIndirect(c, t); });
  if (indirect == terms.end()) return operation(terms);
  return Dispatch(c, *indirect, [&](const Term& member) {
    Terms narrowed = terms;
    narrowed[indirect - terms.begin()] = member;
    return DispatchAll(c, narrowed, operation);
  });
}

Term Narrow(const Context& c, const Term& term) {
  const auto* choice = term.As<Choice>();
  if (choice == nullptr) return term;
  Choice possible = *choice;
  Term last;
  int count = 0;
  for (size_t k = 0; k < possible.members.size(); ++k) {
    Term& member = possible.members[k];
    if (member && c.state.facts.Proves(NotEqual(choice->tag, k))) member = {};
    if (!member) continue;
    last = member;
    ++count;
  }
  // With no member left the path cannot be taken, and any answer is right.
  if (count == 0) return term;
  return count == 1 ? last : possible;
}

}  // namespace gnomon::infer
