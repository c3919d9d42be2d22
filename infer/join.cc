#include "gnomon/infer/join.h"

#include <algorithm>

#include "gnomon/infer/schema.h"
#include "gnomon/infer/tensors.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

// Joining this many objects or terms takes about as long as a statement.
constexpr int64_t kJoinsPerStep = 8;

template <typename T>
std::array<const T*, 2> BothAs(const std::array<Term, 2>& terms) {
  return {terms[0].As<T>(), terms[1].As<T>()};
}

// A field of each, where there is one.
template <typename T, typename Field>
std::array<const Field*, 2> FieldOf(const std::array<const T*, 2>& both, Field T::* field) {
  return {both[0] ? &(both[0]->*field) : nullptr, both[1] ? &(both[1]->*field) : nullptr};
}

bool Contains(const std::vector<Condition>& conditions, const Condition& condition) {
  return std::ranges::find(conditions, condition) != conditions.end();
}

}  // namespace

std::vector<ValueId> EmitSources(const ir::Builder& b, std::span<const Phi> phis, int side) {
  std::vector<ValueId> values;
  for (const Phi& phi : phis) {
    const ir::Type& type = b.TypeOf(phi.value);
    values.push_back(phi.sources[side] ? b.Cast(phi.sources[side](b), type) : b.Undefined(type));
  }
  return values;
}

Parting Parting::BeforeStatement(const Context& c) {
  return {.first_value = ValueId{c.function.value_count()},
          .first_object = c.next_object,
          .fact_count = c.state.facts.size(),
          .first_active = c.frame->first_active,
          .pinned = c.frame->pinned};
}

Parting Parting::InsideExpression(const Context& c) {
  Parting parting = BeforeStatement(c);
  parting.pinned = c.next_object;
  return parting;
}

State Joiner::Join() {
  const State& any = *sides_[sides_[0].state != nullptr ? 0 : 1].state;
  const auto pair_of = [&](const auto& select) {
    Pair terms;
    for (const int side : {0, 1}) {
      if (sides_[side].state != nullptr) terms[side] = select(*sides_[side].state);
    }
    return terms;
  };
  for (const auto& [id, object] : any.heap.entries()) {
    if (id >= parting_.pinned) break;
    const auto in = [&](int side) {
      const bool present = sides_[side].state != nullptr && HeapOf(side).Contains(id);
      return present ? std::optional(id) : std::nullopt;
    };
    // One that a path has dropped is garbage.
    if (in(0).has_value() == (sides_[0].state != nullptr) &&
        in(1).has_value() == (sides_[1].state != nullptr)) {
      PairObjects({in(0), in(1)});
    }
  }
  // The variables that did not change go first, so that their objects pair with themselves.
  joined_.frames = any.frames;
  for (const bool unchanged : {true, false}) {
    for (size_t frame = parting_.first_active; frame < any.frames.size(); ++frame) {
      for (size_t slot = 0; slot < any.frames[frame].size(); ++slot) {
        if (!any.frames[frame][slot]) continue;
        const Pair terms = pair_of([&](const State& state) { return state.frames[frame][slot]; });
        if (terms[0].IsSameAs(terms[1]) == unchanged) joined_.frames[frame][slot] = Join(terms);
      }
    }
  }
  joined_.result = Join(pair_of([](const State& state) { return state.result; }));
  for (const int side : {0, 1}) {
    for (const ObjectId id : lost_[side]) {
      if (paired_[side].contains(id)) joined_.heap.Set(paired_[side].at(id), Object());
    }
  }
  CastDoubts();
  c_.session.plan.steps += std::ssize(joined_.heap.entries()) / kJoinsPerStep;
  JoinFacts();
  return std::move(joined_);
}

Term Joiner::Join(const Pair& terms) {
  if (!terms[0] && !terms[1]) return {};
  if (terms[0].is_unknown() || terms[1].is_unknown()) {
    for (const int side : {0, 1}) {
      if (const auto* ref = terms[side].As<Ref>()) lost_[side].push_back(ref->id);
    }
    return Unknown();
  }
  const bool plain = std::ranges::none_of(terms, [&](const Term& term) {
    return term.Is<Choice>() || term.Is<Boxed>() || (parting_.widening && term.Is<Ref>());
  });
  return plain && AreAlike(terms) ? JoinAlike(terms) : JoinChoices(terms);
}

bool Joiner::AreAlike(const Pair& terms) const {
  const auto& [left, right] = terms;
  if (!left || !right) return true;
  if (const auto [a, b] = BothAs<Atom>(terms); a && b) return *a == *b;
  if (const auto [a, b] = BothAs<Scalar>(terms); a && b) {
    return a->dtype == b->dtype && a->weak == b->weak;
  }
  if (const auto [a, b] = BothAs<Compound>(terms); a && b) {
    // The text and the fields of a format are never choices, and nor is the array of a tensor.
    const auto are_alike = [&](const Term& x, const Term& y) { return AreAlike({x, y}); };
    const bool is_rigid = a->form == Compound::Form::kFormat || IsTensorClass(a->type);
    return a->HasSameHead(*b) && (!is_rigid || std::ranges::equal(a->parts, b->parts, are_alike));
  }
  if (const auto [a, b] = BothAs<Ref>(terms); a && b) {
    return CanPair(a->id, b->id) &&
           (a->id == b->id || AreAlike(HeapOf(0)[a->id], HeapOf(1)[b->id]));
  }
  if (const auto [a, b] = BothAs<Array>(terms); a && b) {
    const abstract::Array x = ElementsSeenBy(HeapOf(0)[a->buffer], *a);
    const abstract::Array y = ElementsSeenBy(HeapOf(1)[b->buffer], *b);
    if (x.dtype != y.dtype || x.family != y.family || a->rank() != b->rank()) return false;
    const auto is_exact = [&](Span site) { return c_.session.plan.IsExact(site); };
    if (!is_exact(c_.site.span) || CanShareBuffer(*a, *b)) return true;
    // No fixed point would be reached if each round added, as a new member, the copy that a join
    // inside it has made. So that is copied again.
    return parting_.widening && !std::ranges::all_of(HeapOf(1)[b->buffer].doubts, is_exact);
  }
  return left.Is<Int>() && right.Is<Int>();
}

Term Joiner::JoinAlike(const Pair& terms) {
  const Term& any = terms[0] ? terms[0] : terms[1];
  if (any.Is<Scalar>()) return JoinScalars(terms);
  if (any.Is<Array>()) return JoinArrays(BothAs<Array>(terms));
  if (const auto* integer = any.As<Int>()) {
    const Dim value = JoinDims(FieldOf(BothAs<Int>(terms), &Int::value));
    return value == integer->value ? any : Int{value};
  }
  if (const auto* ref = any.As<Ref>()) {
    const auto [a, b] = BothAs<Ref>(terms);
    const ObjectId id = PairObjects(
        {a ? std::optional(a->id) : std::nullopt, b ? std::optional(b->id) : std::nullopt});
    return id == ref->id ? any : Ref{id};
  }
  if (const auto* compound = any.As<Compound>()) {
    Terms parts = JoinEach(FieldOf(BothAs<Compound>(terms), &Compound::parts));
    if (std::ranges::equal(parts, compound->parts, &Term::IsSameAs)) return any;
    return Compound{compound->form, std::move(parts), compound->type, compound->routine};
  }
  return any;
}

Terms Joiner::JoinEach(const Both<const Terms*>& lists) {
  Terms joined((lists[0] != nullptr ? lists[0] : lists[1])->size());
  c_.session.plan.steps += std::ssize(joined) / kJoinsPerStep;
  for (size_t i = 0; i < joined.size(); ++i) {
    joined[i] = Join({lists[0] ? (*lists[0])[i] : Term(), lists[1] ? (*lists[1])[i] : Term()});
  }
  return joined;
}

Dim Joiner::JoinDims(const Both<const Dim*>& dims) {
  const int present = dims[0] != nullptr ? 0 : 1;
  const Dim& any = *dims[present];
  const bool one_sided = dims[0] == nullptr || dims[1] == nullptr;
  if (IsInScope(any) && (one_sided || *dims[0] == *dims[1])) return any;
  // With nothing to differ from, a formula keeps its form, and only its symbols are carried over.
  if (one_sided && any.AsSymbol() == nullptr && !parting_.widening) {
    return any.Substitute([&](const Symbol& symbol) {
      const Dim alone(symbol);
      return JoinDims({present == 0 ? &alone : nullptr, present == 1 ? &alone : nullptr});
    });
  }
  Both<std::optional<Dim>> key;
  Both<Phi::Source> sources;
  for (const int side : {0, 1}) {
    if (dims[side] == nullptr) continue;
    key[side] = *dims[side];
    sources[side] = [dim = *dims[side]](const ir::Builder& b) { return b.Int(dim); };
  }
  if (const auto known = dims_.find(key); known != dims_.end()) return known->second;
  const ValueId phi = NewPhi(ir::Type::Scalar(kI64), std::move(sources));
  const auto is_non_negative = [&](int side) {
    return dims[side] == nullptr || sides_[side].state->facts.Proves(AtLeast(*dims[side], 0));
  };
  if (is_non_negative(0) && is_non_negative(1)) learnt_.push_back(AtLeast(ir::SymbolFor(phi), 0));
  return dims_[key] = ir::SymbolFor(phi);
}

Shape Joiner::JoinShapes(const Both<const Shape*>& shapes) {
  Shape joined((shapes[0] != nullptr ? shapes[0] : shapes[1])->size());
  for (size_t axis = 0; axis < joined.size(); ++axis) {
    joined[axis] = JoinDims(
        {shapes[0] ? &(*shapes[0])[axis] : nullptr, shapes[1] ? &(*shapes[1])[axis] : nullptr});
    if (IsInScope(joined[axis]) || joined[axis].AsSymbol() == nullptr) continue;
    c_.symbols[ir::ValueFor(*joined[axis].AsSymbol())].kind = SymbolInfo::Kind::kCount;
    const Condition is_size = AtLeast(joined[axis], 0);
    if (!Contains(learnt_, is_size)) learnt_.push_back(is_size);
  }
  return joined;
}

Term Joiner::JoinScalars(const Pair& scalars) {
  const auto [a, b] = BothAs<Scalar>(scalars);
  const Term& any = a != nullptr ? scalars[0] : scalars[1];
  const Scalar& like = *any.As<Scalar>();
  const bool agree =
      a == nullptr || b == nullptr || (a->constant == b->constant && a->value == b->value);
  if (agree && (like.constant || like.value < parting_.first_value)) return any;
  Scalar joined{.dtype = like.dtype, .weak = like.weak};
  const ir::Type type = ir::Type::Scalar(like.dtype);
  if ((a != nullptr && a->constant) || (b != nullptr && b->constant)) {
    const auto source = [&](int side) {
      return [number = scalars[side]](const ir::Builder& in) { return ValueOf(in, number); };
    };
    joined.value = NewPhi(type, {source(0), source(1)});
  } else {
    joined.value = JoinValues({a ? a->value : ir::kNoValue, b ? b->value : ir::kNoValue}, type);
  }
  if (like.dtype == kBool && !parting_.widening) {
    joined.if_true = JoinImplications(scalars, true);
    joined.if_false = JoinImplications(scalars, false);
  }
  return joined;
}

// What holds on every path on which the boolean can have this outcome.
std::vector<Condition> Joiner::JoinImplications(const Pair& booleans, bool outcome) const {
  std::vector<Facts> paths;
  for (const int side : {0, 1}) {
    if (!booleans[side] || ConstantBool(booleans[side]) == !outcome) continue;
    const Scalar& boolean = *booleans[side].As<Scalar>();
    Facts& facts = paths.emplace_back(sides_[side].state->facts);
    for (const Condition& fact : outcome ? boolean.if_true : boolean.if_false) facts.Assume(fact);
  }
  // Paths that left a statement by different exits parted before this fork did.
  int shared = parting_.fact_count;
  if (sides_[0].state != nullptr && sides_[1].state != nullptr)
    shared =
        std::min(shared, Facts::CommonPast(sides_[0].state->facts, sides_[1].state->facts).size());
  std::vector<Condition> implied;
  for (const Facts& path : paths) {
    for (const Condition& fact : path.Since(shared)) {
      const auto holds = [&](const Facts& other) { return &other == &path || other.Proves(fact); };
      if (IsInScope(fact.value) && !Contains(implied, fact) && std::ranges::all_of(paths, holds)) {
        implied.push_back(fact);
      }
    }
  }
  return implied;
}

ValueId Joiner::JoinValues(const Both<ValueId>& values, const ir::Type& type) {
  const auto [any, other] = std::minmax(values[0], values[1]);
  if (any < parting_.first_value && (other == any || other == ir::kNoValue)) return any;
  // Two buffers that hold one value for now may be given different sizes, so types must match too.
  const auto known = values_.find(values);
  if (known != values_.end() && c_.function.TypeOf(known->second) == type) return known->second;
  Both<Phi::Source> sources;
  for (const int side : {0, 1}) {
    if (values[side] == ir::kNoValue) continue;
    sources[side] = [value = values[side]](const ir::Builder&) { return value; };
  }
  return values_[values] = NewPhi(type, std::move(sources));
}

ValueId Joiner::NewPhi(const ir::Type& type, Both<Phi::Source> sources) {
  return phis_.emplace_back(c_.function.NewValue(type), std::move(sources)).value;
}

void Joiner::JoinFacts() {
  Facts& facts = joined_.facts;
  if (sides_[0].state != nullptr && sides_[1].state != nullptr) {
    facts = Facts::CommonPast(sides_[0].state->facts, sides_[1].state->facts);
    const std::vector<Condition> right = sides_[1].state->facts.Since(facts.size());
    for (const Condition& fact : sides_[0].state->facts.Since(facts.size())) {
      if (Contains(right, fact)) facts.Assume(fact);
    }
  } else {
    const int present = sides_[0].state != nullptr ? 0 : 1;
    facts = sides_[present].state->facts;
    for (const Condition& fact : facts.Since(parting_.fact_count)) {
      bool complete = !IsInScope(fact.value);
      const Condition restated = fact.Substitute([&](const Symbol& symbol) {
        Both<std::optional<Dim>> key;
        const auto phi = dims_.find((key[present] = Dim(symbol), key));
        complete &= phi != dims_.end() || IsInScope(Dim(symbol));
        return phi != dims_.end() ? phi->second : Dim(symbol);
      });
      if (complete && !Contains(learnt_, restated)) facts.Assume(restated);
    }
  }
  for (const Condition& fact : learnt_) facts.Assume(fact);
}

bool Joiner::IsInScope(const Dim& dim) const {
  return dim.AllSymbols([&](const Symbol& s) { return ir::ValueFor(s) < parting_.first_value; });
}

ir::Type Joiner::InScope(const ir::Type& type) const {
  const auto is_in_scope = [&](const Dim& size) { return IsInScope(size); };
  return std::ranges::all_of(type.shape(), is_in_scope) ? type : type.Erased();
}

}  // namespace gnomon::infer
