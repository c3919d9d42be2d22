#include "gnomon/runtime/heap.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "absl/log/check.h"

namespace gnomon::runtime {
namespace {

// A sweep over a large array is otherwise bound by the misses of the address translation.
void AskForHugePages(void* block, int64_t bytes) {
  constexpr uintptr_t kHugePageBytes = 2 << 20;
  if (block == nullptr || bytes < 2 * kHugePageBytes) return;
  const uintptr_t skipped = -reinterpret_cast<uintptr_t>(block) % kHugePageBytes;
  madvise(static_cast<char*>(block) + skipped, (bytes - skipped) / kHugePageBytes * kHugePageBytes,
          MADV_HUGEPAGE);
}

}  // namespace

// Holds no more blocks than the last call detached: a caller that drops a thousand old results
// gives their memory back to the system.
class Heap::Mailbox {
 public:
  ~Mailbox() {
    for (const Block& block : blocks_) std::free(block.address);
  }

  void Expect() {
    const std::lock_guard lock(mutex_);
    ++expected_;
  }
  void Post(Block block) {
    const std::lock_guard lock(mutex_);
    if (std::ssize(blocks_) >= expected_) return std::free(block.address);
    blocks_.push_back(block);
  }
  std::vector<Block> Collect() {
    const std::lock_guard lock(mutex_);
    expected_ = 0;
    return std::exchange(blocks_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<Block> blocks_;
  int64_t expected_ = 0;
};

Heap::Heap() : mailbox_(std::make_shared<Mailbox>()) {
  static_assert(ClassOf(kMaxBytes) < kClassCount);
}

Heap::~Heap() {
  Reset();
  ReleaseSpares();
}

void* Heap::Grow(SizeClass size) {
  if (CanDetach(size)) return Acquire(size);
  const int64_t bytes = BytesOf(size);
  if (slab_left_ < bytes) {
    slab_ = static_cast<char*>(Acquire(ClassOf(kSlabBytes)));
    slab_left_ = slab_ == nullptr ? 0 : kSlabBytes;
    if (slab_ == nullptr) return nullptr;
  }
  slab_left_ -= bytes;
  return std::exchange(slab_, slab_ + bytes);
}

void* Heap::Acquire(SizeClass size) {
  if (BytesOf(size) > budget_) return nullptr;
  budget_ -= BytesOf(size);
  if (acquired_.empty()) {
    for (const Block& block : mailbox_->Collect()) spares_[block.size].push_back(block.address);
  }
  void* address = nullptr;
  if (std::vector<void*>& spares = spares_[size]; !spares.empty()) {
    address = spares.back();
    spares.pop_back();
  } else {
    ++system_allocations_;
    address = std::aligned_alloc(kAlignment, BytesOf(size));
    if (address == nullptr) {
      ReleaseSpares();
      address = std::aligned_alloc(kAlignment, BytesOf(size));
    }
    AskForHugePages(address, BytesOf(size));
  }
  if (address != nullptr) acquired_.push_back({address, size});
  return address;
}

std::shared_ptr<void> Heap::Detach(void* block) {
  const auto found = std::ranges::find(acquired_, block, &Block::address);
  CHECK(found != acquired_.end());
  const SizeClass size = found->size;
  acquired_.erase(found);
  mailbox_->Expect();
  return {block, [size, mailbox = std::weak_ptr(mailbox_)](void* address) {
            const std::shared_ptr<Mailbox> open = mailbox.lock();
            open == nullptr ? std::free(address) : open->Post({address, size});
          }};
}

// What this call did not need goes back, so the heap never holds more than one call's worth.
void Heap::Reset() {
  if (allocations_ == 0) return;
  ReleaseSpares();
  for (auto block = acquired_.rbegin(); block != acquired_.rend(); ++block) {
    spares_[block->size].push_back(block->address);
  }
  acquired_.clear();
  free_.fill(nullptr);
  slab_left_ = allocations_ = live_ = system_allocations_ = 0;
}

void Heap::ReleaseSpares() {
  for (auto& [size, blocks] : spares_) {
    for (void* block : blocks) std::free(block);
    blocks.clear();
  }
}

}  // namespace gnomon::runtime
