#include "gnomon/runtime/object.h"

#include <algorithm>
#include <cstring>

namespace gnomon::runtime {
namespace {

using enum Object::Kind;

int64_t BytesOf(Tag tag) {
  return tag == kObjectTag ? sizeof(Object*) : SizeOf(static_cast<DType>(tag));
}

int64_t HeaderBytes(int64_t rank) {
  const int64_t bytes = sizeof(Object) + rank * sizeof(int64_t);
  return (bytes + Heap::kAlignment - 1) & -Heap::kAlignment;
}

// The header and the elements share one block.
Object* NewObject(Heap& heap, Object::Kind kind, Tag tag, int32_t rank, int64_t data_bytes) {
  const int64_t header_bytes = HeaderBytes(rank);
  if (data_bytes > Heap::kMaxBytes - header_bytes) return nullptr;
  const Heap::SizeClass size = Heap::ClassOf(header_bytes + data_bytes);
  auto* block = static_cast<char*>(heap.Allocate(size));
  if (block == nullptr) return nullptr;
  return new (block) Object{Object::kUnshared, kind, tag, size, rank, block + header_bytes, 0, {}};
}

Object* NewArrayHeader(Heap& heap, DType dtype, std::span<const int64_t> sizes, bool with_data) {
  int64_t length = 1;
  bool overflow = false;
  for (const int64_t size : sizes) {
    overflow |= __builtin_mul_overflow(length, std::max<int64_t>(size, 0), &length);
  }
  if (overflow || length > Heap::kMaxBytes) return nullptr;
  Object* array = NewObject(heap, kArray, dtype, static_cast<int32_t>(sizes.size()),
                            with_data ? length * BytesOf(dtype) : 0);
  if (array == nullptr) return nullptr;
  array->length = length;
  for (size_t i = 0; i < sizes.size(); ++i) array->sizes()[i] = std::max<int64_t>(sizes[i], 0);
  return array;
}

template <typename Visit>
void ForEachChild(Object& object, Visit visit) {
  if (object.kind == kArray) return static_cast<void>(visit(object.owner));
  if (object.kind == kList && object.tag != kObjectTag) return;
  for (int64_t i = 0; i < object.length; ++i) {
    if (object.kind == kList) {
      visit(static_cast<Object**>(object.data)[i]);
    } else if (object.tags[i] == kObjectTag) {
      visit(*reinterpret_cast<Object**>(static_cast<Slot*>(object.data) + i));
    }
  }
}

// Takes `list`, and gives its first `length` elements with room for `capacity`.
Object* Relocate(Heap& heap, Object* list, Tag tag, int64_t length, int64_t capacity) {
  const int64_t element_bytes = BytesOf(tag);
  Object* moved = NewObject(heap, kList, tag, 0, capacity * element_bytes);
  if (moved == nullptr) return nullptr;
  moved->length = length;
  moved->capacity = (Heap::BytesOf(moved->size_class) - HeaderBytes(0)) / element_bytes;
  auto* data = static_cast<char*>(moved->data);
  if (length > 0) std::memcpy(data, list->data, length * element_bytes);
  std::memset(data + length * element_bytes, 0, (moved->capacity - length) * element_bytes);
  ForEachChild(*moved, Retain);
  Release(heap, list);
  return moved;
}

// Visits in order the ranges of bytes that a box takes of an array of so many, which begins at
// `at`.
template <typename Visit>
void ForEachRun(std::span<const int64_t> shape, std::span<const int64_t> starts,
                std::span<const int64_t> sizes, int64_t at, int64_t bytes, const Visit& visit) {
  const int64_t stride = bytes / shape[0];
  at += starts[0] * stride;
  if (std::ranges::equal(shape.subspan(1), sizes.subspan(1))) {
    return visit(at, at + sizes[0] * stride);
  }
  for (int64_t i = 0; i < sizes[0]; ++i, at += stride) {
    ForEachRun(shape.subspan(1), starts.subspan(1), sizes.subspan(1), at, stride, visit);
  }
}

bool OwnsElements(const Object& array) {
  return array.references == (Object::kUnshared | Object::kForeignElements) &&
         array.owner != nullptr && array.owner->references == Object::kUnshared;
}

}  // namespace

// The dead objects form a stack, linked through their counts.
void Release(Heap& heap, Object* object) {
  Object* dead = nullptr;
  const auto drop = [&](Object* dropped) {
    if (dropped == nullptr || (dropped->references -= Object::kUnshared) >= Object::kUnshared) {
      return;
    }
    dropped->references = reinterpret_cast<int64_t>(dead);
    dead = dropped;
  };
  drop(object);
  while (dead != nullptr) {
    Object* top = dead;
    dead = reinterpret_cast<Object*>(top->references);  // NOLINT(performance-no-int-to-ptr)
    ForEachChild(*top, drop);
    heap.Free(top, top->size_class);
  }
}

Object* NewArray(Heap& heap, DType dtype, std::span<const int64_t> sizes) {
  return NewArrayHeader(heap, dtype, sizes, /*with_data=*/true);
}

Object* BorrowArray(Heap& heap, DType dtype, std::span<const int64_t> sizes, void* data) {
  Object* array = NewArrayHeader(heap, dtype, sizes, /*with_data=*/false);
  if (array == nullptr) return nullptr;
  array->references |= Object::kForeignElements;
  array->data = data;
  return array;
}

Object* CopyRim(Heap& heap, Object& array, std::span<const int64_t> starts,
                std::span<const int64_t> sizes) {
  Object* copy = NewArray(heap, array.dtype(), array.sizes());
  if (copy == nullptr || array.length == 0) return copy;
  const int64_t bytes = array.length * BytesOf(array.tag);
  const auto* from = static_cast<const char*>(array.data);
  auto* to = static_cast<char*>(copy->data);
  int64_t done = 0;
  const auto skip = [&](int64_t begin, int64_t end) {
    std::memcpy(to + done, from + done, begin - done);
    done = end;
  };
  if (std::ranges::min(sizes) > 0) ForEachRun(array.sizes(), starts, sizes, 0, bytes, skip);
  skip(bytes, bytes);
  return copy;
}

Object* Reshape(Heap& heap, Object* array, std::span<const int64_t> sizes) {
  Object* alias = BorrowArray(heap, array->dtype(), sizes, array->data);
  if (alias == nullptr) return nullptr;
  const bool foreign = (array->references & Object::kForeignElements) != 0;
  alias->owner = Retain(foreign ? array->owner : array);
  Release(heap, array);
  return alias;
}

Object* Reserve(Heap& heap, Object* list, Tag tag, int64_t index) {
  if (index < 0 || index >= Heap::kMaxBytes) return nullptr;
  if (list == nullptr) return Relocate(heap, nullptr, tag, 0, index + 1);
  if (index < list->capacity) return Unshare(heap, list);
  return Relocate(heap, list, tag, list->length, std::max(index + 1, 2 * list->capacity));
}

Object* Truncate(Heap& heap, Object* list, int64_t count) {
  count = std::max<int64_t>(count, 0);
  if (count >= list->length) return list;
  if (list->references != Object::kUnshared) return Relocate(heap, list, list->tag, count, count);
  for (int64_t i = count; list->tag == kObjectTag && i < list->length; ++i) {
    Release(heap, static_cast<Object**>(list->data)[i]);
  }
  const int64_t element_bytes = BytesOf(list->tag);
  std::memset(static_cast<char*>(list->data) + count * element_bytes, 0,
              (list->length - count) * element_bytes);
  list->length = count;
  return list;
}

Object* NewRecord(Heap& heap, std::span<const Tag> tags) {
  Object* record = NewObject(heap, kRecord, kObjectTag, 0, std::ssize(tags) * sizeof(Slot));
  if (record == nullptr) return nullptr;
  record->length = std::ssize(tags);
  record->tags = tags.data();
  return record;
}

Object* Unshare(Heap& heap, Object* object) {
  if (object->references == Object::kUnshared) return object;
  if (object->kind == kList) {
    return Relocate(heap, object, object->tag, object->length, object->capacity);
  }
  if (object->kind == kArray && OwnsElements(*object)) return object;
  const bool is_array = object->kind == kArray;
  Object* copy = is_array ? NewArray(heap, object->dtype(), object->sizes())
                          : NewRecord(heap, {object->tags, static_cast<size_t>(object->length)});
  if (copy == nullptr) return nullptr;
  const int64_t bytes = object->length * (is_array ? BytesOf(object->tag) : sizeof(Slot));
  if (bytes > 0) std::memcpy(copy->data, object->data, bytes);
  ForEachChild(*copy, Retain);
  Release(heap, object);
  return copy;
}

}  // namespace gnomon::runtime
