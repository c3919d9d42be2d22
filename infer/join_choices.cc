// Joins terms whose forms differ, or that are choices already.

#include <algorithm>
#include <memory>
#include <set>

#include "gnomon/infer/join.h"
#include "gnomon/infer/report.h"
#include "gnomon/infer/schema.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

constexpr int kNone = -1;
// A fixed point that meets more ranks than this in one place will go on, each round dearer than the
// last.
constexpr size_t kMaxRanks = 3;
// So will one that meets more arrays than this, as when each round takes a view of the last.
constexpr int kMaxArrays = 10;
// An operation on two choices is interpreted for each pair of their members.
constexpr size_t kMaxForms = 64;
// To join one takes a proof on each side, which is as long as several statements.
constexpr int64_t kStepsPerMember = 8;

// Any term as a choice, without the members that the facts rule out.
Choice AsChoice(const Term& term, const State* state) {
  const auto* choice = term.As<Choice>();
  if (choice == nullptr) return {.tag = 0, .members = {term}};
  Choice possible = *choice;
  for (size_t k = 0; k < possible.members.size(); ++k) {
    if (possible.members[k] && state->facts.Proves(NotEqual(choice->tag, k))) {
      possible.members[k] = {};
    }
  }
  return std::ranges::any_of(possible.members, &Term::operator bool) ? possible : * choice;
}

bool IsInstance(const Heap& heap, const Term& term) {
  return term.Is<Ref>() && heap[term.As<Ref>()->id].kind == Object::Kind::kInstance;
}

// Whether a box, or an instance of the class, is among the terms or inside them.
bool Holds(const Heap& heap, const Terms& terms, const Class* type, int depth) {
  constexpr int kMaxDepth = 8;
  return depth < kMaxDepth &&
         std::ranges::any_of(
             terms,
             [&](const Term& term) {
               if (const auto* choice = term.As<Choice>())
                 return Holds(heap, choice->members, type, depth);
               if (const auto* whole = term.As<Compound>())
                 return Holds(heap, whole->parts, type, depth + 1);
               const auto* ref = term.As<Ref>();
               if (ref == nullptr) return term.Is<Boxed>();
               const Object& object = heap[ref->id];
               if (object.schema != nullptr) {
                 return std::ranges::any_of(object.schema->members, [](const Schema::Entry& entry) {
                   return entry.member.kind == Schema::Member::Kind::kBox;
                 });
               }
               return object.type == type || Holds(heap, object.parts, type, depth + 1);
             });
}

bool IsFloat64(const Term& term) { return term.Is<Scalar>() && term.As<Scalar>()->dtype == kF64; }

// What one of the listed members gives, by the tag. The guard is for defined members.
Phi::Source SelectMember(
    const Choice& choice, const std::vector<int>& positions,
    std::function<ValueId(const ir::Builder&, const Term&, const Condition&)> emit) {
  if (positions.empty()) return nullptr;
  return [=](const ir::Builder& b) {
    ValueId value = ir::kNoValue;
    for (const int k : positions) {
      const Condition chosen = Equal(choice.tag, k);
      const ValueId own = emit(b, choice.members[k], chosen);
      value = value == ir::kNoValue || value == own ? own : Either(b, b.Test(chosen), own, value);
    }
    return value;
  };
}

}  // namespace

ValueId EmitRenumbering(const ir::Builder& b, const Dim& tag,
                        const std::vector<std::pair<int64_t, int64_t>>& codes) {
  if (codes.size() > 1 && std::ranges::all_of(codes, [](auto p) { return p.first == p.second; })) {
    return b.Int(tag);
  }
  ValueId value = b.Int(codes.back().second);
  for (auto code = codes.rbegin() + 1; code != codes.rend(); ++code) {
    if (code->second == codes.back().second) continue;
    value = Either(b, b.Test(Equal(tag, code->first)), b.Int(code->second), value);
  }
  return value;
}

// The members of the result. Each is made from at most one member of each side, but for the box.
struct Joiner::Alignment {
  std::vector<Both<int>> members;
  Both<std::vector<int>> boxed;  // If not both empty, they make one more member, the last.

  bool has_box() const { return !boxed[0].empty() || !boxed[1].empty(); }
};

Term Joiner::JoinChoices(const Pair& terms) {
  const Both<Choice> choices = {AsChoice(terms[0], sides_[0].state),
                                AsChoice(terms[1], sides_[1].state)};
  const Alignment alignment = Align(choices);
  c_.session.plan.steps += kStepsPerMember * std::ssize(alignment.members);
  Terms members(alignment.members.size());
  ShareFloats(choices, alignment, members);
  for (size_t i = 0; i < members.size(); ++i) {
    if (members[i]) continue;
    const Both<Side> outer = sides_;
    Pair pair;
    for (const int side : {0, 1}) {
      const int k = alignment.members[i][side];
      if (k == kNone) continue;
      pair[side] = choices[side].members[k];
      if (terms[side].Is<Choice>()) sides_[side].guard.push_back(Equal(choices[side].tag, k));
    }
    const bool is_new_form = !pair[0] && terms[0] && !terms[0].Is<Atom>() && pair[1].Is<Compound>();
    changed_form_ |= is_new_form || (!pair[0] && terms[0].Is<Array>() && pair[1].Is<Array>() &&
                                     ShapeOf(terms[0]).size() != ShapeOf(pair[1]).size());
    // An earlier member may have taken an object that this one was to pair with.
    members[i] = AreAlike(pair) ? JoinAlike(pair) : Unsupported(c_, "objects that are shared so");
    sides_ = outer;
  }
  if (alignment.has_box()) members.push_back(JoinBoxes(choices, alignment.boxed));
  if (std::ranges::any_of(members, &Term::is_unknown)) return Unknown();
  if (members.size() == 1) return members.front();
  std::set<int> ranks;
  for (const Term& member : members) {
    if (const auto* array = member.As<Array>()) ranks.insert(array->rank());
  }
  if (parting_.widening && ranks.size() > kMaxRanks) {
    c_.needs_constant = true;
    return Unsupported(c_, "an array whose number of axes keeps changing");
  }
  if (parting_.widening && std::ranges::count_if(members, &Term::Is<Array>) > kMaxArrays)
    return Unsupported(c_, "a variable that may be any of so many arrays or views");
  if (members.size() > kMaxForms) return Unsupported(c_, "a value that may take this many forms");
  return Choice{JoinTags(choices, alignment), std::move(members)};
}

Joiner::Alignment Joiner::Align(const Both<Choice>& choices) const {
  Alignment alignment;
  Both<std::vector<int>> rest;
  const bool boxes = NeedsBoxes(choices);
  for (const int side : {0, 1}) {
    for (int k = 0; k < choices[side].members.size(); ++k) {
      const Term& member = choices[side].members[k];
      if (!member) continue;
      const bool boxed = boxes && (member.Is<Boxed>() || IsInstance(HeapOf(side), member));
      (boxed ? alignment.boxed : rest)[side].push_back(k);
    }
  }
  const auto object_of = [](const Term& term) -> std::optional<ObjectId> {
    if (const auto* array = term.As<Array>()) return array->buffer;
    return term.Is<Ref>() ? std::optional(term.As<Ref>()->id) : std::nullopt;
  };
  for (const int k : rest[0]) alignment.members.push_back({k, kNone});
  // A member that refers to the same object on both paths has the first pick.
  for (const bool same_object : {true, false}) {
    for (auto& [left, right] : alignment.members) {
      if (right != kNone) continue;
      const Term& term = choices[0].members[left];
      const auto match = std::ranges::find_if(rest[1], [&](int k) {
        const Term& other = choices[1].members[k];
        return (!same_object || object_of(term) == object_of(other)) && AreAlike({term, other});
      });
      if (match == rest[1].end()) continue;
      right = *match;
      rest[1].erase(match);
    }
  }
  for (const int k : rest[1]) alignment.members.push_back({kNone, k});
  return alignment;
}

Dim Joiner::JoinTags(const Both<Choice>& choices, const Alignment& alignment) {
  Both<std::vector<std::pair<int64_t, int64_t>>> codes;
  Both<std::optional<Dim>> tags;
  for (const int side : {0, 1}) {
    for (size_t i = 0; i < alignment.members.size(); ++i) {
      if (alignment.members[i][side] != kNone)
        codes[side].emplace_back(alignment.members[i][side], i);
    }
    for (const int k : alignment.boxed[side]) codes[side].emplace_back(k, alignment.members.size());
    if (codes[side].size() == 1) {
      tags[side] = codes[side].front().second;
    } else if (std::ranges::all_of(codes[side], [](auto p) { return p.first == p.second; })) {
      tags[side] = choices[side].tag;
    }
  }
  // A choice that was only looked at keeps its tag, so what the look found out narrows it later.
  const auto is_unchanged = [](auto code) { return code.first == code.second; };
  if (choices[0].tag == choices[1].tag && !choices[0].tag.is_constant() &&
      IsInScope(choices[0].tag) && std::ranges::all_of(codes[0], is_unchanged) &&
      std::ranges::all_of(codes[1], is_unchanged)) {
    return choices[0].tag;
  }
  // Where no renumbering is needed, choices that vary together get one tag, and narrow together.
  if (tags[0] && tags[1]) {
    return JoinDims(
        {codes[0].empty() ? nullptr : &*tags[0], codes[1].empty() ? nullptr : &*tags[1]});
  }
  Both<Phi::Source> sources;
  for (const int side : {0, 1}) {
    if (codes[side].empty()) continue;
    sources[side] = [tag = choices[side].tag, table = codes[side]](const ir::Builder& b) {
      return EmitRenumbering(b, tag, table);
    };
  }
  const Dim tag = ir::SymbolFor(NewPhi(ir::Type::Scalar(kI64), std::move(sources)));
  learnt_.push_back(AtLeast(tag, 0));
  return tag;
}

// A `float` and an `f64` get one leaf, so that the code for both is the same and the tag can die.
void Joiner::ShareFloats(const Both<Choice>& choices, const Alignment& alignment, Terms& members) {
  std::vector<std::pair<size_t, Term>> floats;
  Both<std::vector<int>> positions;
  bool in_scope = true;
  for (size_t i = 0; i < members.size(); ++i) {
    for (const int side : {0, 1}) {
      const int k = alignment.members[i][side];
      if (k == kNone || !IsFloat64(choices[side].members[k])) continue;
      const Term& member = choices[side].members[k];
      positions[side].push_back(k);
      if (floats.empty() || floats.back().first != i) floats.emplace_back(i, member);
      const ValueId value = member.As<Scalar>()->value;
      in_scope &= value < parting_.first_value && value == floats[0].second.As<Scalar>()->value;
    }
  }
  if (floats.size() != 2 || in_scope) return;
  const auto emit = [](const ir::Builder& b, const Term& term, const Condition&) {
    return ValueOf(b, term);
  };
  const ValueId phi = NewPhi(
      ir::Type::Scalar(kF64),
      {SelectMember(choices[0], positions[0], emit), SelectMember(choices[1], positions[1], emit)});
  for (const auto& [i, like] : floats) {
    members[i] = Scalar{.dtype = kF64, .weak = like.As<Scalar>()->weak, .value = phi};
  }
}

// Instances are boxed when a fixed point finds one inside another of its class.
bool Joiner::NeedsBoxes(const Both<Choice>& choices) const {
  for (const int side : {0, 1}) {
    for (const Term& member : choices[side].members) {
      if (member.Is<Boxed>()) return true;
      if (!parting_.widening || !member || !IsInstance(HeapOf(side), member)) continue;
      const ObjectId id = member.As<Ref>()->id;
      const auto is_same = [&](const Term& other) {
        return other.Is<Ref>() && other.As<Ref>()->id == id;
      };
      if (std::ranges::any_of(choices[1 - side].members, is_same)) continue;
      const Object& object = HeapOf(side)[id];
      if (Holds(HeapOf(side), object.parts, object.type, 0)) return true;
    }
  }
  return false;
}

Term Joiner::JoinBoxes(const Both<Choice>& choices, const Both<std::vector<int>>& positions) {
  std::optional<Schema> schema = Schema();
  Both<Phi::Source> sources;
  std::vector<ValueId> records;
  for (const int side : {0, 1}) {
    if (positions[side].empty()) continue;
    Encoder encoder(c_.session, HeapOf(side), /*first_own=*/0);
    for (const int k : positions[side]) {
      const Term& member = choices[side].members[k];
      const std::optional<Schema> own = encoder.BoxSchemaOf(member);
      if (own) schema = Merge(*schema, *own, [&](const Dim& size) { return IsInScope(size); });
      if (!own || !schema) return Unsupported(c_, "a recursive structure that holds such values");
      records.push_back(member.Is<Boxed>() ? member.As<Boxed>()->record : ir::kNoValue);
    }
    for (const ObjectId id : encoder.taken()) copied_[side].emplace_back(id, std::nullopt);
    sources[side] =
        SelectMember(choices[side], positions[side],
                     [encoder, guard = sides_[side].guard](const ir::Builder& b, const Term& term,
                                                           const Condition& chosen) {
                       std::vector<Condition> defined = guard;
                       if (!chosen.AsConstant()) defined.push_back(chosen);
                       return encoder.Box(b, term, defined);
                     });
  }
  const bool unchanged = records.front() < parting_.first_value &&
                         std::ranges::count(records, records.front()) == records.size();
  return Boxed{std::make_shared<const Schema>(*std::move(schema)),
               unchanged ? records.front() : NewPhi(ir::Type::Record(), std::move(sources))};
}

}  // namespace gnomon::infer
