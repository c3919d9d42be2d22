#include "gnomon/infer/state.h"

#include <algorithm>

#include "absl/log/check.h"

namespace gnomon::infer {

void AddDoubts(const Doubts& more, Doubts& doubts) {
  for (const Span& doubt : more) {
    if (std::ranges::find(doubts, doubt) == doubts.end()) doubts.push_back(doubt);
  }
}

ir::Type Object::DataType() const {
  return ir::Type::Array(elements.dtype, elements.shape, elements.family);
}

int Object::Find(const Term& key) const {
  const auto found =
      std::ranges::find_if(keys, [&](const Term& k) { return StaticEquals(k, key); });
  return found == keys.end() ? -1 : static_cast<int>(found - keys.begin());
}

int Object::Find(std::string_view name) const {
  const auto found = std::ranges::find_if(keys, [&](const Term& key) {
    return key.Is<std::string>() && *key.As<std::string>() == name;
  });
  return found == keys.end() ? -1 : static_cast<int>(found - keys.begin());
}

const std::shared_ptr<const Object>& Heap::Share(ObjectId id) const {
  // Until something is collected, an id is a position.
  if (id < entries_.size() && entries_[id].first == id) return entries_[id].second;
  const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::first);
  CHECK(found != entries_.end() && found->first == id) << "a dangling reference";
  return found->second;
}

bool Heap::Contains(ObjectId id) const {
  return std::ranges::binary_search(entries_, id, {}, &Entry::first);
}

void Heap::Set(ObjectId id, Object object) {
  Set(id, std::make_shared<const Object>(std::move(object)));
}

void Heap::Set(ObjectId id, std::shared_ptr<const Object> object) {
  const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::first);
  if (found != entries_.end() && found->first == id) {
    found->second = std::move(object);
  } else {
    entries_.emplace(found, id, std::move(object));
  }
}

}  // namespace gnomon::infer
