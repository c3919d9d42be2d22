// Arrays, lists and records as compiled code holds them. They are acyclic and reference-counted,
// and belong to the heap of one call. A null pointer is zero, or undefined.
//
// A function that "takes" an object consumes one reference to it, and one that returns an object
// hands one over. Those that allocate return null when there is no memory; the call must then end,
// and its heap be reset.

#ifndef GNOMON_RUNTIME_OBJECT_H_
#define GNOMON_RUNTIME_OBJECT_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "gnomon/core/dtype.h"
#include "gnomon/runtime/heap.h"

namespace gnomon::runtime {

// What an element or a field holds: a scalar of a dtype, or this, a pointer to an object.
using Tag = uint8_t;
inline constexpr Tag kObjectTag = 0xff;

// Room for any scalar, or for a pointer.
struct alignas(16) Slot {
  std::byte bytes[16];
};

struct Object {
  enum class Kind : uint8_t { kArray, kList, kRecord };

  // `references` counts in twos. Its low bit is set if the elements belong to something else, so
  // one comparison with `kUnshared` tells whether they may be overwritten.
  static constexpr int64_t kUnshared = 2;
  static constexpr int64_t kForeignElements = 1;

  int64_t references;
  Kind kind;
  Tag tag;  // Of the elements of an array or a list.
  Heap::SizeClass size_class;
  int32_t rank;
  void* data;
  int64_t length;  // In elements or fields. A list is zero from here on.
  union {
    Object* owner;     // Of an array's foreign elements; null if they are the caller's.
    int64_t capacity;  // Of a list.
    const Tag* tags;   // Of a record's fields, which are slots.
  };

  DType dtype() const { return static_cast<DType>(tag); }
  // They follow the header of an array.
  std::span<int64_t> sizes() {
    return {reinterpret_cast<int64_t*>(this + 1), static_cast<size_t>(rank)};
  }
};

inline Object* Retain(Object* object) {
  if (object != nullptr) object->references += Object::kUnshared;
  return object;
}
// Takes the object. It does not recurse, however deep the object is.
void Release(Heap& heap, Object* object);

// A negative size counts as zero. The elements are not initialised.
Object* NewArray(Heap& heap, DType dtype, std::span<const int64_t> sizes);
// An array over elements that are never written or freed.
Object* BorrowArray(Heap& heap, DType dtype, std::span<const int64_t> sizes, void* data);
// A new array with those elements of `array` that lie outside a box. The rest are not initialised.
Object* CopyRim(Heap& heap, Object& array, std::span<const int64_t> starts,
                std::span<const int64_t> sizes);
// Takes the array, and shares its elements under other sizes.
Object* Reshape(Heap& heap, Object* array, std::span<const int64_t> sizes);

// Takes a list, which may be null, and gives one that is unshared and has room for `index`.
Object* Reserve(Heap& heap, Object* list, Tag tag, int64_t index);
// Takes a list, which must not be null.
Object* Truncate(Heap& heap, Object* list, int64_t count);

// The fields are not initialised. `tags` must outlive the record.
Object* NewRecord(Heap& heap, std::span<const Tag> tags);

// Takes an object, and gives an equal one that may be overwritten.
Object* Unshare(Heap& heap, Object* object);

}  // namespace gnomon::runtime

#endif  // GNOMON_RUNTIME_OBJECT_H_
