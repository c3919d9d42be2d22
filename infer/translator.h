#ifndef GNOMON_INFER_TRANSLATOR_H_
#define GNOMON_INFER_TRANSLATOR_H_

#include <functional>
#include <memory>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "gnomon/infer/state.h"

namespace gnomon::infer {

// Copies terms, and the objects they reach, from one heap to another with new leaves. Terms of one
// outline have their leaves visited in one order.
class Translator {
 public:
  // A rule that is not given changes nothing.
  struct Rules {
    std::function<Dim(const Dim&)> dim;
    std::function<ValueId(ValueId)> value;
    std::function<Scalar(const Scalar&)> scalar;  // In place of `value`, and for constants too.
    std::function<ObjectId(ObjectId)> object;     // Asked once for each.
    // What a boolean implies is dropped unless this restates it.
    std::function<std::optional<Condition>(const Condition&)> implication;
  };

  Translator(const Heap& from, Heap& to, Rules rules)
      : from_(from), to_(to), rules_(std::move(rules)) {}

  Term Translate(const Term& term);
  Terms Translate(Terms terms);
  ObjectId TranslateObject(ObjectId id);
  // Takes an object of the other heap for the translation of this one.
  void Skip(ObjectId id, ObjectId translation) { objects_[id] = translation; }

 private:
  Dim Translate(const Dim& dim) const { return rules_.dim ? rules_.dim(dim) : dim; }
  ValueId Translate(ValueId value) const { return rules_.value ? rules_.value(value) : value; }
  Scalar TranslateScalar(Scalar scalar) const;
  Array Translate(Array array);
  Schema Translate(Schema schema);

  const Heap& from_;
  Heap& to_;
  Rules rules_;
  absl::flat_hash_map<ObjectId, ObjectId> objects_;
};

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_TRANSLATOR_H_
