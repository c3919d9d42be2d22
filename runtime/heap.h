#ifndef GNOMON_RUNTIME_HEAP_H_
#define GNOMON_RUNTIME_HEAP_H_

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace gnomon::runtime {

// The memory of one call, for one thread. A freed block serves the next request of its size class,
// and `Reset` ends the call by freeing everything at once. The blocks are then kept for the next
// call, so a call that is repeated does not reach the system's allocator.
class Heap {
 public:
  using SizeClass = uint8_t;

  static constexpr int64_t kAlignment = 64;
  static constexpr int64_t kMaxBytes = int64_t{1} << 46;

  // Multiples of the alignment up to four, and then four classes for each doubling.
  static constexpr SizeClass ClassOf(int64_t bytes) {
    const uint64_t units = (bytes - 1) / kAlignment;
    if (units < 4) return units;
    const int shift = std::bit_width(units) - 3;
    return 4 * shift + (units >> shift);
  }
  static constexpr int64_t BytesOf(SizeClass size) {
    return kAlignment * (size < 4 ? size + 1 : int64_t{size % 4 + 5} << (size / 4 - 1));
  }

  Heap();
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  // What the next call may take from the system, in bytes.
  void set_budget(int64_t bytes) { budget_ = bytes; }

  // Null if the system, or the budget, has no more memory.
  void* Allocate(SizeClass size) {
    ++allocations_;
    ++live_;
    FreeBlock* block = free_[size];
    if (block == nullptr) return Grow(size);
    free_[size] = block->next;
    return block;
  }
  void Free(void* block, SizeClass size) {
    --live_;
    free_[size] = new (block) FreeBlock{free_[size]};
  }

  // Small blocks share slabs, which must not be pinned; the others can outlive the call.
  static bool CanDetach(SizeClass size) { return size > ClassOf(kLargestInSlab); }
  // An owner that keeps a block through `Reset`, and even after the heap is gone. The block is not
  // used again in this call, though it may be freed. The owner may be dropped on any thread.
  std::shared_ptr<void> Detach(void* block);

  void Reset();

  // Since the last reset.
  int64_t allocations() const { return allocations_; }
  int64_t live_blocks() const { return live_; }
  int64_t system_allocations() const { return system_allocations_; }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };
  struct Block {
    void* address;
    SizeClass size;
  };
  class Mailbox;

  static constexpr int64_t kLargestInSlab = 2048;
  static constexpr int64_t kSlabBytes = 64 << 10;
  static constexpr int kClassCount = 4 * 40;

  void* Grow(SizeClass size);
  void* Acquire(SizeClass size);
  void ReleaseSpares();

  std::array<FreeBlock*, kClassCount> free_{};
  char* slab_ = nullptr;
  int64_t slab_left_ = 0;
  std::vector<Block> acquired_;  // From the system, and in use by this call. Slabs are among them.
  absl::flat_hash_map<SizeClass, std::vector<void*>> spares_;  // Left by the previous call.
  std::shared_ptr<Mailbox> mailbox_;                           // Where detached blocks come back.
  int64_t budget_ = INT64_MAX;
  int64_t allocations_ = 0;
  int64_t live_ = 0;
  int64_t system_allocations_ = 0;
};

}  // namespace gnomon::runtime

#endif  // GNOMON_RUNTIME_HEAP_H_
