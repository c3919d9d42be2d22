#include "gnomon/infer/loop.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "gnomon/infer/fingerprint.h"
#include "gnomon/infer/rehearsal.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/translator.h"
#include "gnomon/infer/unknown.h"

namespace gnomon::infer {
namespace {

// A chain of variables that feed each other takes a round for each. What still changes after this
// many grows without bound, like a tuple that gains an element every time.
constexpr int kMaxRounds = 24;
// Unrolling is for structure, not for speed, so it stops at the size of a deep network.
constexpr int64_t kMaxUnrolledIterations = 64;
constexpr int64_t kMaxUnrolledValues = 20'000;
// From this depth on a loop starts from a guess of its fixed point, which makes nests polynomial.
// The loops outside start from the exact state, since a guess can lose a constant.
constexpr int kGuessingDepth = 3;

bool IsPlainNumber(const Term& term) {
  if (const auto* choice = term.As<Choice>()) {
    return std::ranges::all_of(choice->members,
                               [](const Term& m) { return !m || IsPlainNumber(m); });
  }
  return term.Is<Int>() || term.Is<Scalar>() || term.Is<Singleton>();
}

class FixedPoint {
 public:
  FixedPoint(Context& c, const Loop& loop, LoopBody body)
      : c_(c), loop_(loop), body_(body), parting_(Parting::BeforeStatement(c)), head_(c.state) {
    parting_.widening = true;
  }

  // Empty if the loop should be unrolled, or has no fixed point.
  std::optional<Outcome> Solve(const State& entry, bool may_unroll) {
    if (c_.loop_depth >= kGuessingDepth && !c_.frame->in_library()) Guess();
    for (int round = 0; round < kMaxRounds; ++round) {
      const size_t finding_count = c_.session.findings.size();
      const Log::Mark mark = c_.log.End();
      const uint32_t value_count = c_.function.value_count();
      const bool needed_constant = std::exchange(c_.needs_constant, false);
      Outcome outcome = RunBody();
      std::vector<Phi> phis;
      Joiner joiner(c_, parting_, {Joiner::Side{&head_}, outcome.SideOf(loop_.next)}, phis);
      State joined = joiner.Join();
      if (may_unroll && (joiner.changed_form() || c_.needs_constant) &&
          (c_.function.value_count() - value_count) * loop_.count->offset() <= kMaxUnrolledValues) {
        auto& findings = c_.session.findings;
        findings.erase(findings.begin() + static_cast<ptrdiff_t>(finding_count), findings.end());
        c_.log.Truncate(mark);
        c_.needs_constant = needed_constant;
        return std::nullopt;
      }
      c_.needs_constant |= needed_constant;
      const Fingerprint before = Describe(head_);
      const Fingerprint after = Describe(joined);
      if (before.Whole() == after.Whole()) {
        Remember();
        if (!c_.in_question.empty() && *c_.in_question.rbegin() >= parting_.first_value)
          Rehearse(entry, outcome);
        return Emit(before.values(), InOrder(after.values(), phis), std::move(outcome));
      }
      Retract(c_.session.findings, finding_count);
      c_.log.Truncate(mark);
      Widen(std::move(joined), phis);
    }
    return std::nullopt;
  }

 private:
  Outcome RunBody() {
    region_ = c_.function.NewRegion();
    const Scoped region(c_.region, region_);
    const Scoped unpacked(c_.unpacked, c_.unpacked);
    const Scoped first_object(c_.first_loop_object, c_.next_object);
    c_.state = head_;
    const Dim counter = c_.NewCount(c_.builder().AddParameter(ir::Type::Scalar(kI64)));
    if (loop_.count) c_.state.facts.Assume(Below(counter, *loop_.count));
    return body_(counter);
  }

  // A loop of the library concerns the user only if it is a generator's, and so runs their code.
  // What is found in an attempt that has revised the plan would be thrown away.
  void Rehearse(const State& entry, const Outcome& iteration) {
    if (!c_.session.world.options().checks || c_.is_rehearsing || c_.session.plan_revised ||
        (c_.frame->in_library() && c_.frame->on_yield == nullptr))
      return;
    RehearseStart(c_, loop_, body_, entry);
    if (loop_.count && iteration.Only(loop_.next)) RehearseEnd(c_, loop_, body_, head_);
  }

  Fingerprint Describe(const State& state) const {
    Fingerprint print(c_.function, state.heap, parting_.first_value, /*with_doubts=*/true);
    for (const auto& [id, object] : state.heap.entries()) {
      if (id < parting_.pinned) print.AddObject(id);
    }
    for (size_t frame = parting_.first_active; frame < state.frames.size(); ++frame) {
      for (const Term& variable : state.frames[frame]) print.Add(variable);
    }
    for (const ValueId value : print.values()) print.AddDetail(IsNonNegative(state, value));
    return print;
  }

  bool IsNonNegative(const State& state, ValueId value) const {
    return c_.function.TypeOf(value) == ir::Type::Scalar(kI64) &&
           state.facts.Proves(AtLeast(ir::SymbolFor(value), 0));
  }

  static std::vector<Phi> InOrder(const std::vector<ValueId>& values,
                                  const std::vector<Phi>& phis) {
    std::vector<Phi> ordered;
    for (const ValueId value : values)
      ordered.push_back(*std::ranges::find(phis, value, &Phi::value));
    return ordered;
  }

  // The carries so far become plain names, before the loop, of their initial values.
  void Widen(State joined, const std::vector<Phi>& phis) {
    const ir::Builder b = c_.builder();
    for (const auto& [carry, initial] : initial_) {
      b.Append({.op = ir::Op::kCast,
                .operands = {initial},
                .results = {carry},
                .attribute = b.TypeOf(carry)});
    }
    initial_.clear();
    const std::vector<ValueId> values = EmitSources(b, phis, 0);
    const auto start_of = [&](const Symbol& symbol) {
      const auto start = starts_.find(ir::ValueFor(symbol));
      return start != starts_.end() ? start->second : Dim(symbol);
    };
    for (size_t i = 0; i < phis.size(); ++i) {
      initial_[phis[i].value] = values[i];
      if (b.TypeOf(values[i]) == ir::Type::Scalar(kI64))
        starts_[phis[i].value] = c_.function.DimOf(values[i]).Substitute(start_of);
    }
    head_ = std::move(joined);
  }

  // Joins the entry with a state in which all that the loop assigns has other leaves, and has the
  // forms that it took last time.
  void Guess() {
    if (loop_.statement == graph::kAbsent) return;
    const SlotSet& changed = c_.session.world.LivenessOf(*c_.frame->body).Changed(loop_.statement);
    const std::map<uint32_t, Term>& hints = c_.loop_hints[&(*c_.frame)[loop_.statement]];
    State example = head_;
    const auto fresh = [&](const ir::Type& type) { return c_.function.NewValue(type); };
    const auto fresh_int = [&](const Dim& dim) {
      const Dim symbol = ir::SymbolFor(fresh(ir::Type::Scalar(kI64)));
      if (dim.AsConstant().value_or(0) >= 0) example.facts.Assume(AtLeast(symbol, 0));
      return symbol;
    };
    const auto fresh_scalar = [&](const Scalar& like) {
      return Scalar{like.dtype, like.weak, std::nullopt, fresh(ir::Type::Scalar(like.dtype))};
    };
    Translator renamer(head_.heap, example.heap, {.dim = fresh_int, .scalar = fresh_scalar});
    for (uint32_t slot = 0; slot < changed.size(); ++slot) {
      Term& variable = example.frames[c_.frame->index][slot];
      if (changed[slot] && IsPlainNumber(variable)) {
        variable = renamer.Translate(hints.contains(slot) ? hints.at(slot) : variable);
      }
      const auto* array = variable.As<Array>();
      if (array == nullptr) continue;
      if (c_.written.contains(array->buffer) ||
          (changed[slot] && array->buffer >= parting_.pinned)) {
        Object buffer = example.heap[array->buffer];
        buffer.data = fresh(buffer.DataType());
        example.heap.Set(array->buffer, std::move(buffer));
      }
    }
    std::vector<Phi> phis;
    State joined =
        Joiner(c_, parting_, {Joiner::Side{&head_}, Joiner::Side{&example}}, phis).Join();
    Widen(std::move(joined), phis);
  }

  void Remember() {
    if (c_.loop_depth < kGuessingDepth || loop_.statement == graph::kAbsent) return;
    const Terms& variables = head_.frames[c_.frame->index];
    for (uint32_t slot = 0; slot < variables.size(); ++slot) {
      if (variables[slot].Is<Choice>() && IsPlainNumber(variables[slot])) {
        c_.loop_hints[&(*c_.frame)[loop_.statement]][slot] = variables[slot];
      }
    }
  }

  // `next[i]` gives the value of `carries[i]` for the next iteration.
  Outcome Emit(const std::vector<ValueId>& carries, const std::vector<Phi>& next, Outcome outcome) {
    const ir::Builder b = c_.builder();
    const ir::Builder inside = b.In(region_);
    const Outcome::Arm* again = outcome.Find(loop_.next);
    const int64_t done_code = again != nullptr ? again->code : -1;
    const bool has_tag = outcome.arms.size() > 1;
    ir::Node node{.op = ir::Op::kLoop,
                  .operands = {b.Int(loop_.count.value_or(std::numeric_limits<int64_t>::max()))},
                  .results = {c_.function.NewValue(ir::Type::Scalar(kI64))},
                  .regions = {region_}};
    std::vector<ValueId> yields = {has_tag && again != nullptr
                                       ? inside.Test(Equal(outcome.tag, done_code))
                                       : inside.Bool(again != nullptr)};
    const auto add_carry = [&](ValueId initial, ValueId parameter, ValueId yield, ValueId result) {
      node.operands.push_back(b.Cast(initial, b.TypeOf(result)));
      c_.function[region_].parameters.push_back(parameter);
      yields.push_back(inside.Cast(yield, b.TypeOf(result)));
      node.results.push_back(result);
    };
    const auto like = [&](ValueId value) { return c_.function.NewValue(b.TypeOf(value)); };

    std::map<ValueId, ValueId> results;
    const std::vector<ValueId> next_values = EmitSources(inside, next, 1);
    for (size_t i = 0; i < carries.size(); ++i) {
      add_carry(initial_.at(carries[i]), carries[i], next_values[i],
                results[carries[i]] = like(carries[i]));
    }

    const std::map<ValueId, Dim> finals = loop_.count && outcome.Only(loop_.next)
                                              ? Extrapolate(carries, next_values)
                                              : std::map<ValueId, Dim>();

    // A path that leaves the loop passes its state out in carries of its own.
    Outcome after;
    const bool runs_out =
        loop_.count && (again != nullptr || !head_.facts.Proves(AtLeast(*loop_.count, 1)));
    if (runs_out)
      after.arms.push_back({loop_.done, done_code, AfterLastIteration(results, finals)});
    Parting leaving = parting_;
    leaving.widening = false;
    std::vector<Phi> phis;
    for (const Outcome::Arm& arm : outcome.arms) {
      if (&arm == again) continue;
      Joiner joiner(c_, leaving, {Joiner::Side(), outcome.SideOf(arm.exit)}, phis);
      after.arms.push_back({arm.exit, arm.code, joiner.Join()});
    }
    const std::vector<ValueId> exit_values = EmitSources(inside, phis, 1);
    for (size_t i = 0; i < phis.size(); ++i) {
      add_carry(b.Undefined(b.TypeOf(phis[i].value)), like(phis[i].value), exit_values[i],
                phis[i].value);
    }
    if (after.arms.size() > 1) {
      const ValueId tag = like(node.result());
      add_carry(b.Int(done_code), like(tag),
                inside.Int(has_tag ? outcome.tag : outcome.arms[0].code), tag);
      after.tag = ir::SymbolFor(tag);
    }
    c_.function[region_].yields = std::move(yields);
    b.Append(std::move(node));
    // The optimizer takes every loop to end, and would drop one that has no effect.
    if (after.arms.empty() && again != nullptr)
      b.Check(b.Bool(false), {Code::kUnsupported, "Gnomon cannot handle a loop that never ends"});
    return after;
  }

  // The last value of each integer that every iteration raises by the same amount, such as the
  // length of a list that the loop appends to.
  std::map<ValueId, Dim> Extrapolate(const std::vector<ValueId>& carries,
                                     const std::vector<ValueId>& next) const {
    const auto is_invariant = [&](const Symbol& s) {
      return ir::ValueFor(s) < parting_.first_value;
    };
    std::map<ValueId, Dim> finals;
    for (size_t i = 0; i < carries.size(); ++i) {
      const auto start = starts_.find(carries[i]);
      if (start == starts_.end() || !start->second.AllSymbols(is_invariant)) continue;
      const Dim step = c_.function.DimOf(next[i]) - ir::SymbolFor(carries[i]);
      if (step.AllSymbols(is_invariant))
        finals[carries[i]] = start->second + step * head_.facts.Simplify(Max(*loop_.count, 0));
    }
    return finals;
  }

  // The state at the head, in terms of the loop's results.
  State AfterLastIteration(const std::map<ValueId, ValueId>& results,
                           const std::map<ValueId, Dim>& finals) {
    const auto result_for = [&](ValueId value) {
      return results.contains(value) ? results.at(value) : value;
    };
    const auto restate = [&](const Dim& dim) {
      return dim.Substitute([&](const Symbol& symbol) {
        const auto known = finals.find(ir::ValueFor(symbol));
        return known != finals.end() ? known->second
                                     : ir::SymbolFor(result_for(ir::ValueFor(symbol)));
      });
    };
    State state = head_;
    Translator translator(head_.heap, state.heap,
                          {.dim = restate,
                           .value = result_for,
                           .implication = [](const Condition& fact) { return fact; }});
    for (const auto& [id, object] : head_.heap.entries()) translator.TranslateObject(id);
    for (size_t frame = parting_.first_active; frame < state.frames.size(); ++frame) {
      state.frames[frame] = translator.Translate(state.frames[frame]);
    }
    for (const auto& [carry, result] : results) {
      if (IsNonNegative(head_, carry)) {
        const Condition is_size = AtLeast(restate(ir::SymbolFor(carry)), 0);
        if (!state.facts.Proves(is_size)) state.facts.Assume(is_size);
      }
      if (const auto info = c_.symbols.find(carry); info != c_.symbols.end()) {
        c_.symbols.emplace(result, SymbolInfo(info->second));
      }
    }
    return state;
  }

  Context& c_;
  const Loop& loop_;
  LoopBody body_;
  Parting parting_;
  State head_;
  std::map<ValueId, ValueId> initial_;  // Of each carry in `head_`.
  std::map<ValueId, Dim> starts_;  // The same as a formula, for each integer that has been one.
  ir::RegionId region_{};
};

// Gives up on a loop: whatever it may have changed is unknown. From there, its body still tells by
// which ways it can end.
Outcome Abandon(Context& c, const Loop& loop, LoopBody body) {
  const Term unknown = Unsupported(c, "a loop in which a type keeps growing");
  for (size_t frame = c.frame->first_active; frame < c.state.frames.size(); ++frame) {
    for (Term& variable : c.state.frames[frame]) Leak(c, std::exchange(variable, unknown));
  }
  for (ObjectId id = 0; id < std::min(c.frame->pinned, c.next_object); ++id) {
    if (c.state.heap.Contains(id) && c[id].kind != Object::Kind::kBuffer) Leak(c, Ref{id});
  }
  State entry = c.state;
  const Scoped depth(c.loop_depth, c.loop_depth + 1);
  if (std::optional<Outcome> outcome = FixedPoint(c, loop, body).Solve(entry, /*may_unroll=*/false))
    return *std::move(outcome);
  c.state = std::move(entry);
  return Leave(c, loop.done);
}

// The iterations from `first` on as one loop, unless that brings up anything to report.
std::optional<Outcome> RollUp(Context& c, Loop loop, LoopBody body, int64_t first) {
  loop.count = loop.count.value_or(0) - first;
  const auto shifted = [&](const Dim& counter) { return body(counter + first); };
  State entry = c.state;
  const size_t node_count = c.function[c.region].nodes.size();
  const Log::Mark mark = c.log.End();
  const Scoped depth(c.loop_depth, c.loop_depth + 1);
  Findings found = std::exchange(c.session.findings, {});
  std::optional<Outcome> outcome = FixedPoint(c, loop, shifted).Solve(entry, /*may_unroll=*/false);
  std::swap(found, c.session.findings);
  if (outcome &&
      std::ranges::count(found, Finding::Kind::kHazard, &Finding::kind) == std::ssize(found)) {
    c.session.findings.insert(c.session.findings.end(), found.begin(), found.end());
    return outcome;
  }
  c.state = std::move(entry);
  c.function[c.region].nodes.resize(node_count);
  c.log.Truncate(mark);
  return std::nullopt;
}

}  // namespace

Outcome Repeat(Context& c, const Loop& loop, LoopBody body) {
  if (loop.count && c.state.facts.Proves(AtMost(*loop.count, 0))) return Leave(c, loop.done);
  const int64_t count = loop.count ? loop.count->AsConstant().value_or(0) : 0;
  const bool may_unroll = count > 0 && count <= kMaxUnrolledIterations;
  State entry = c.state;
  {
    const Scoped depth(c.loop_depth, c.loop_depth + 1);
    if (std::optional<Outcome> outcome = FixedPoint(c, loop, body).Solve(entry, may_unroll)) {
      return *std::move(outcome);
    }
  }
  c.state = std::move(entry);
  if (!may_unroll) return Abandon(c, loop, body);
  // Iterations can grow dearer as they go, so the budget is looked at again before each.
  const int64_t first_value = c.function.value_count();
  int64_t last_value = first_value;
  bool may_roll = true;
  return Unroll(c, loop, [&](int64_t counter) -> std::optional<Outcome> {
    if (counter == count) return std::nullopt;
    const int64_t now = c.function.value_count();
    const int64_t expected =
        now - first_value + (now - std::exchange(last_value, now)) * (count - counter);
    if (expected > kMaxUnrolledValues && counter + 1 < count && std::exchange(may_roll, false)) {
      if (std::optional<Outcome> rest = RollUp(c, loop, body, counter)) return rest;
    }
    return body(counter);
  });
}

Outcome Unroll(Context& c, const Loop& loop,
               absl::FunctionRef<std::optional<Outcome>(int64_t)> body, int64_t first) {
  for (int64_t counter = first;; ++counter) {
    std::optional<Outcome> outcome = body(counter);
    if (!outcome) return Leave(c, loop.done);
    if (!outcome->Only(loop.next)) {
      return Resume(c, *std::move(outcome), loop.next,
                    [&] { return Unroll(c, loop, body, counter + 1); });
    }
    Enter(c, *std::move(outcome));
  }
}

}  // namespace gnomon::infer
