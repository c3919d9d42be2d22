#include "gnomon/infer/translator.h"

#include <utility>
#include <vector>

#include "gnomon/infer/schema.h"

namespace gnomon::infer {

Term Translator::Translate(const Term& term) {
  if (term.Is<Atom>()) return term;
  if (const auto* integer = term.As<Int>()) {
    Dim value = Translate(integer->value);
    return value == integer->value ? term : Int{std::move(value)};
  }
  if (const auto* scalar = term.As<Scalar>()) return TranslateScalar(*scalar);
  if (const auto* array = term.As<Array>()) return Translate(*array);
  if (const auto* ref = term.As<Ref>()) return Ref{TranslateObject(ref->id)};
  if (const auto* compound = term.As<Compound>()) {
    return Compound{compound->form, Translate(compound->parts), compound->type, compound->routine};
  }
  if (const auto* choice = term.As<Choice>()) {
    return Choice{Translate(choice->tag), Translate(choice->members)};
  }
  if (const auto* boxed = term.As<Boxed>()) {
    return Boxed{std::make_shared<const Schema>(Translate(*boxed->schema)),
                 Translate(boxed->record)};
  }
  return term;
}

Terms Translator::Translate(Terms terms) {
  for (Term& term : terms) term = Translate(term);
  return terms;
}

ObjectId Translator::TranslateObject(ObjectId id) {
  if (const auto found = objects_.find(id); found != objects_.end()) return found->second;
  const ObjectId new_id = objects_[id] = rules_.object ? rules_.object(id) : id;
  Object object = from_[id];
  object.parts = Translate(std::move(object.parts));
  object.lender = Translate(std::move(object.lender));
  for (Dim& size : object.elements.shape) size = Translate(size);
  if (object.kind == Object::Kind::kBuffer) object.data = Translate(object.data);
  if (object.schema) object.schema = std::make_shared<const Schema>(Translate(*object.schema));
  for (auto& [path, column] : object.columns) column = Translate(column);
  to_.Set(new_id, std::move(object));
  return new_id;
}

Scalar Translator::TranslateScalar(Scalar scalar) const {
  for (std::vector<Condition>* implied : {&scalar.if_true, &scalar.if_false}) {
    for (const Condition& condition : std::exchange(*implied, {})) {
      if (!rules_.implication) break;
      if (auto restated = rules_.implication(condition)) implied->push_back(*std::move(restated));
    }
  }
  if (rules_.scalar) return rules_.scalar(scalar);
  if (!scalar.constant) scalar.value = Translate(scalar.value);
  return scalar;
}

Array Translator::Translate(Array array) {
  array.buffer = TranslateObject(array.buffer);
  for (auto& [shape, window] : array.stages) {
    for (Dim& size : shape) size = Translate(size);
    window = window.MapDims([&](const Dim& dim) { return Translate(dim); });
  }
  return array;
}

Schema Translator::Translate(Schema schema) {
  for (auto& [head, member] : schema.members) {
    member.known = Translate(std::move(member.known));
    for (Schema& child : member.children) child = Translate(std::move(child));
  }
  return schema;
}

}  // namespace gnomon::infer
