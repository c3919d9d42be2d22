#ifndef GNOMON_INFER_FINGERPRINT_H_
#define GNOMON_INFER_FINGERPRINT_H_

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gnomon/infer/state.h"

namespace gnomon::infer {

// Describes terms, and the objects they reach, up to the names of objects and of values. Equal
// descriptions tell that a call has been seen before, or that a fixed point is reached; the values
// then correspond by position.
class Fingerprint {
 public:
  // The values older than `first_own` are not renamed: they stand for themselves.
  Fingerprint(const ir::Function& function, const Heap& heap, ValueId first_own, bool with_doubts)
      : function_(function), heap_(heap), first_own_(first_own), with_doubts_(with_doubts) {}

  void Add(const Term& term);
  void AddObject(ObjectId id);
  // Comes first. The cells of the globals keep their ids as their positions in `objects()`.
  void AddCells(ObjectId count);
  void Add(const Condition& condition);
  void AddDetail(int64_t number);

  bool Mentions(const Symbol& symbol) const;
  // In the order of their first appearance.
  const std::vector<ValueId>& values() const { return values_; }
  const std::vector<ObjectId>& objects() const { return objects_; }
  ObjectId NumberOf(ObjectId id) const { return object_numbers_.at(id); }  // Among `objects()`.

  // The structure and the types, without the numbers and sizes.
  const std::string& outline() const { return outline_; }
  std::string Whole() const { return outline_ + detail_; }

 private:
  void Add(const Dim& dim);
  void Add(const Shape& shape);
  void Add(const Array& array);
  void Add(const Schema& schema);
  void Add(const Terms& terms);
  void AddContents(const Object& object);
  void AddValue(ValueId value);
  template <typename... T>
  void Outline(const T&... fields);

  const ir::Function& function_;
  const Heap& heap_;
  ValueId first_own_;
  bool with_doubts_;
  std::string outline_;
  std::string detail_;
  std::vector<ValueId> values_;
  std::vector<ObjectId> objects_;
  absl::flat_hash_map<ValueId, int> value_numbers_;
  absl::flat_hash_map<ObjectId, int> object_numbers_;
};

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_FINGERPRINT_H_
