// Joins heaps: decides which object of one path is which of the other.

#include <algorithm>
#include <memory>

#include "gnomon/infer/join.h"
#include "gnomon/infer/loans.h"
#include "gnomon/infer/schema.h"
#include "gnomon/infer/views.h"

namespace gnomon::infer {
namespace {

using Kind = Object::Kind;

bool IsList(const Object& object) {
  return object.kind == Kind::kList || object.kind == Kind::kSequence;
}

bool HasSameKeys(const Object& a, const Object& b) {
  return std::ranges::equal(a.keys, b.keys, StaticEquals);
}

// Whether two generators would run different code.
bool AreOfTwoFunctions(const Object& a, const Object& b) {
  return a.kind == Kind::kGenerator && b.kind == Kind::kGenerator && !a.parts.empty() &&
         !b.parts.empty() && !a.parts[0].As<Compound>()->HasSameHead(*b.parts[0].As<Compound>());
}

// An object that cannot be described. That is reported when it is used, if ever.
Object Lost(const char* reason) { return {.kind = Kind::kUnknown, .keys = {Text(reason)}}; }

}  // namespace

bool Joiner::CanPair(ObjectId left, ObjectId right) const {
  if (left < parting_.pinned || right < parting_.pinned) return left == right;
  const auto a = paired_[0].find(left);
  const auto b = paired_[1].find(right);
  if (a == paired_[0].end() || b == paired_[1].end()) {
    return a == paired_[0].end() && b == paired_[1].end();
  }
  return a->second == b->second;
}

bool Joiner::AreAlike(const Object& left, const Object& right) const {
  if (IsList(left) && IsList(right)) {
    return parting_.widening || left.kind == Kind::kSequence || right.kind == Kind::kSequence ||
           left.parts.size() == right.parts.size();
  }
  if (left.kind != right.kind || left.type != right.type || AreOfTwoFunctions(left, right))
    return false;
  return left.kind == Kind::kInstance ||
         (HasSameKeys(left, right) && left.parts.size() == right.parts.size());
}

bool Joiner::CanShareBuffer(const Array& left, const Array& right) const {
  const auto same_form = [](const Array::Stage& a, const Array::Stage& b) {
    return a.window.sizes.size() == b.window.sizes.size() &&
           std::ranges::equal(a.window.indices, b.window.indices, {}, &ir::AxisMap::Index::axis,
                              &ir::AxisMap::Index::axis);
  };
  const auto is_read_only = [](const Array& a) { return a.access == Array::Access::kReadOnly; };
  return CanPair(left.buffer, right.buffer) && is_read_only(left) == is_read_only(right) &&
         left.part == right.part && std::ranges::equal(left.stages, right.stages, same_form);
}

ObjectId Joiner::PairObjects(Ids ids) {
  const int present = ids[0] ? 0 : 1;
  const ObjectId own = *ids[present];
  if (const auto known = paired_[present].find(own); known != paired_[present].end()) {
    return known->second;
  }
  // An object that only one path refers to here may still be reachable on the other.
  const int other = 1 - present;
  const bool on_both = sides_[other].state != nullptr && HeapOf(other).Contains(own);
  if (!ids[other] && on_both && !paired_[other].contains(own)) ids[other] = own;
  const ObjectId id = ids[0] || !on_both ? own : c_.next_object++;

  Both<const Object*> objects = {};
  for (const int side : {0, 1}) {
    if (!ids[side]) continue;
    paired_[side][*ids[side]] = id;
    objects[side] = &HeapOf(side)[*ids[side]];
  }
  const bool is_old_buffer = objects[0] == objects[1] && objects[0]->kind == Kind::kBuffer &&
                             objects[0]->data < parting_.first_value;
  if (is_old_buffer) {
    joined_.heap.Set(id, HeapOf(0).Share(*ids[0]));
    return id;
  }
  Object object = JoinObjects(objects);
  for (const Object* original : objects) {
    if (original != nullptr) AddDoubts(original->doubts, object.doubts);
  }
  if (c_.session.plan.lends && object.doubts.empty() && object.kind != Kind::kUnknown)
    JoinLenders(objects, object);
  joined_.heap.Set(id, std::move(object));
  return id;
}

Object Joiner::JoinObjects(const Both<const Object*>& objects) {
  const auto [left, right] = objects;
  const Object& any = left != nullptr ? *left : *right;
  const Object& other = right != nullptr ? *right : *left;
  if (any.kind == Kind::kUnknown || other.kind == Kind::kUnknown) {
    return any.kind == Kind::kUnknown ? any : other;
  }
  if (AreOfTwoFunctions(any, other)) return Lost("a generator of one of several functions");
  const bool same_parts = any.parts.size() == other.parts.size() && HasSameKeys(any, other);
  if (IsList(any) && (!same_parts || any.schema != nullptr || other.schema != nullptr)) {
    return JoinSequences(objects);
  }
  if (!same_parts) {
    changed_form_ = true;
    if (any.kind == Kind::kInstance) return JoinInstances(objects);
    return Lost(any.kind == Kind::kDict ? "a dict whose keys depend on the data"
                                        : "a generator that may have been iterated before");
  }
  Object joined{.kind = any.kind, .type = any.type, .keys = any.keys};
  joined.parts = JoinEach({left ? &left->parts : nullptr, right ? &right->parts : nullptr});
  if (any.kind != Kind::kBuffer) return joined;
  joined.elements = any.elements;
  if (any.elements.layout != other.elements.layout) joined.elements.layout = Layout::Unknown();
  joined.elements.shape = JoinShapes(
      {left ? &left->elements.shape : nullptr, right ? &right->elements.shape : nullptr});
  joined.data = JoinValues({left ? left->data : ir::kNoValue, right ? right->data : ir::kNoValue},
                           InScope(joined.DataType()));
  return joined;
}

// What is on loan on one path stays so only if it is on loan from the same list on the other.
void Joiner::JoinLenders(const Both<const Object*>& objects, Object& joined) {
  Pair lenders;
  Pair positions;
  bool is_own = false;
  for (const int side : {0, 1}) {
    if (objects[side] == nullptr) continue;
    is_own |= objects[side]->lender.empty();
    if (objects[side]->lender.empty()) continue;
    lenders[side] = objects[side]->lender[0];
    positions[side] = objects[side]->lender[1];
  }
  if (!lenders[0] && !lenders[1]) return;
  if (is_own || !AreAlike(lenders)) {
    joined.doubts = {c_.site.span};
  } else {
    joined.lender = {JoinAlike(lenders), JoinAlike(positions)};
  }
}

// An attribute that only one path has set is unbound on the other.
Object Joiner::JoinInstances(const Both<const Object*>& objects) {
  Object joined{.kind = Kind::kInstance, .type = objects[0]->type, .keys = objects[0]->keys};
  for (const Term& key : objects[1]->keys) {
    if (joined.Find(key) < 0) joined.keys.push_back(key);
  }
  for (const Term& key : joined.keys) {
    const auto value_in = [&](const Object* object) {
      const int position = object->Find(key);
      return position < 0 ? Unbound() : object->parts[position];
    };
    joined.parts.push_back(Join({value_in(objects[0]), value_in(objects[1])}));
  }
  return joined;
}

Object Joiner::JoinSequences(const Both<const Object*>& objects) {
  const auto is_in_scope = [&](const Dim& size) { return IsInScope(size); };
  std::optional<Schema> schema = Schema();
  Both<Dim> lengths;
  Both<Columns> columns;
  Both<std::shared_ptr<Columns>> emitted;
  std::map<std::string, ir::Type> types;
  Both<std::function<Columns(const ir::Builder&)>> encode;
  for (const int side : {0, 1}) {
    if (objects[side] == nullptr) continue;
    const Object& list = *objects[side];
    if (list.kind == Kind::kSequence) {
      lengths[side] = list.parts[0].As<Int>()->value;
      columns[side] = list.columns;
      if (schema) schema = Merge(*schema, *list.schema, is_in_scope);
    } else {
      // Numbers that were only written at a run-time index gain nothing from unrolling.
      const Object* other = objects[1 - side];
      const bool keeps_length = other != nullptr && other->kind == Kind::kSequence &&
                                ConstantInt(other->parts[0]) == std::ssize(list.parts);
      changed_form_ |= !keeps_length || std::ranges::any_of(list.parts, [](const Term& part) {
        return !part.Is<Int>() && !part.Is<Scalar>();
      });
      lengths[side] = list.parts.size();
      // Storing an element takes about as long as this many statements.
      constexpr int64_t kStepsPerElement = 4;
      c_.session.plan.steps += kStepsPerElement * std::ssize(list.parts);
      Encoder encoder(c_.session, HeapOf(side), parting_.first_object);
      for (const Term& element : list.parts) {
        const std::optional<Schema> own = encoder.SchemaOf(element);
        schema = own && schema ? Merge(*schema, *own, is_in_scope) : std::nullopt;
      }
      if (!schema) break;
      std::vector<ObjectId> stored = encoder.taken();
      for (const auto& [id, copy] : copied_[side]) {
        if (std::ranges::find(encoder.taken(), id) != encoder.taken().end()) stored.push_back(id);
      }
      schema->may_share |= c_.session.plan.lends && MayBeStoredTwice(HeapOf(side), stored);
      for (const ObjectId id : encoder.taken()) copied_[side].emplace_back(id, std::nullopt);
      encode[side] = [encoder, elements = list.parts,
                      guard = sides_[side].guard](const ir::Builder& b) {
        Columns lists;
        for (size_t i = 0; i < elements.size(); ++i) {
          Store(b, encoder.Encode(b, elements[i], guard), b.Int(i), lists);
        }
        return lists;
      };
      // A rehearsal, in a region that belongs to nothing, tells which lists there will be.
      columns[side] = encode[side](c_.builder().In(c_.function.NewRegion()));
      emitted[side] = std::make_shared<Columns>();
    }
    for (const auto& [path, list_value] : columns[side])
      types[path] = c_.function.TypeOf(list_value);
  }
  if (!schema) return Lost("a list of such values whose length depends on the data");

  c_.session.plan.steps += std::ssize(types);
  Object joined{.kind = Kind::kSequence};
  const Both<Shape> counts = {Shape{lengths[0]}, Shape{lengths[1]}};
  joined.parts = {
      Int{JoinShapes({objects[0] ? &counts[0] : nullptr, objects[1] ? &counts[1] : nullptr})[0]}};
  joined.schema = std::make_shared<const Schema>(KeepSharedCells(*std::move(schema)));
  for (const auto& [path, type] : types) {
    Both<ValueId> values;
    Both<Phi::Source> sources;
    for (const int side : {0, 1}) {
      const ValueId value = values[side] =
          columns[side].contains(path) ? columns[side][path] : ir::kNoValue;
      sources[side] = [=, fill = encode[side], lists = emitted[side]](const ir::Builder& b) {
        if (value == ir::kNoValue) return b.Zeros(type);
        if (fill && lists->empty()) *lists = fill(b);
        return fill ? lists->at(path) : value;
      };
    }
    const auto [any, other] = std::minmax(values[0], values[1]);
    const bool unchanged =
        any < parting_.first_value && (other == any || !objects[0] || !objects[1]);
    joined.columns[path] = unchanged ? any : NewPhi(type, std::move(sources));
  }
  return joined;
}

Schema Joiner::KeepSharedCells(Schema schema) {
  for (auto& [head, member] : schema.members) {
    for (Term& known : member.known) {
      if (!known.Is<Ref>()) continue;
      const ObjectId id = known.As<Ref>()->id;
      const bool on_left = sides_[0].state != nullptr && HeapOf(0).Contains(id);
      known = Ref{PairObjects(on_left ? Ids{id, std::nullopt} : Ids{std::nullopt, id})};
    }
    for (Schema& child : member.children) child = KeepSharedCells(std::move(child));
  }
  return schema;
}

Term Joiner::JoinArrays(const Both<const Array*>& arrays) {
  const auto [left, right] = arrays;
  if (left != nullptr && right != nullptr && !CanShareBuffer(*left, *right))
    return CopyArrays(arrays);
  Array joined = left != nullptr ? *left : *right;
  joined.buffer = PairObjects({left ? std::optional(left->buffer) : std::nullopt,
                               right ? std::optional(right->buffer) : std::nullopt});
  if (right != nullptr) joined.access = std::max(joined.access, right->access);
  for (size_t i = 0; i < joined.stages.size(); ++i) {
    const auto each = [&](const auto& select) {
      return std::array{left ? &select(left->stages[i]) : nullptr,
                        right ? &select(right->stages[i]) : nullptr};
    };
    auto& [shape, window] = joined.stages[i];
    shape = JoinShapes(each([](const Array::Stage& s) -> const Shape& { return s.shape; }));
    window.sizes =
        JoinShapes(each([](const Array::Stage& s) -> const Shape& { return s.window.sizes; }));
    for (size_t k = 0; k < window.indices.size(); ++k) {
      for (Dim ir::AxisMap::Index::* field :
           {&ir::AxisMap::Index::start, &ir::AxisMap::Index::step}) {
        window.indices[k].*field = JoinDims(
            each([&](const Array::Stage& s) -> const Dim& { return s.window.indices[k].*field; }));
      }
    }
  }
  return joined;
}

// A new buffer that holds the elements of either array.
Term Joiner::CopyArrays(const Both<const Array*>& arrays) {
  const ObjectId id = c_.next_object++;
  Object copy{.kind = Kind::kBuffer,
              .elements = ElementsSeenBy(HeapOf(0)[arrays[0]->buffer], *arrays[0])};
  Both<Phi::Source> sources;
  Both<Layout> layouts;
  for (const int side : {0, 1}) {
    const std::shared_ptr<const Object>& buffer = HeapOf(side).Share(arrays[side]->buffer);
    layouts[side] = LayoutOfCopy(*buffer, *arrays[side]);
    AddDoubts(buffer->doubts, copy.doubts);
    if (arrays[side]->access == Array::Access::kReadOnly) AddDoubts({c_.site.span}, copy.doubts);
    copied_[side].emplace_back(arrays[side]->buffer, id);
    sources[side] = [buffer, array = *arrays[side], guard = sides_[side].guard](
                        const ir::Builder& b) { return ReadIf(b, guard, *buffer, array); };
  }
  copy.elements.layout = layouts[0] == layouts[1] ? layouts[0] : Layout::Unknown();
  const Shape shape = copy.elements.shape = JoinShapes({&arrays[0]->shape(), &arrays[1]->shape()});
  copy.data = NewPhi(InScope(copy.DataType()), std::move(sources));
  joined_.heap.Set(id, std::move(copy));
  return Array::Whole(id, shape);
}

// A copy is as good as its original only if nothing else reaches that.
void Joiner::CastDoubts() {
  if (copied_[0].empty() && copied_[1].empty()) return;
  Doubts blamed;
  // An exact join copies only for want of exactness in another, which a write should bring about.
  if (parting_.widening && c_.session.plan.IsExact(c_.site.span)) {
    for (const auto& [original, copy] : copied_[1]) {
      if (copy) AddDoubts(HeapOf(1)[original].doubts, blamed);
    }
  }
  AddDoubts({c_.site.span}, blamed);
  const auto doubt = [&](ObjectId id) {
    Object object = joined_.heap[id];
    AddDoubts(blamed, object.doubts);
    joined_.heap.Set(id, std::move(object));
  };
  for (const int side : {0, 1}) {
    for (const auto& [original, copy] : copied_[side]) {
      const auto kept = paired_[side].find(original);
      if (kept != paired_[side].end()) doubt(kept->second);
      const auto copies =
          std::ranges::count(copied_[side], original, [](const auto& p) { return p.first; });
      if (copy && (kept != paired_[side].end() || copies > 1)) doubt(*copy);
    }
  }
}

}  // namespace gnomon::infer
