#ifndef GNOMON_BACKEND_NATIVE_EXECUTABLE_H_
#define GNOMON_BACKEND_NATIVE_EXECUTABLE_H_

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gnomon/backend/backend.h"
#include "gnomon/backend/native/emit/program.h"
#include "gnomon/ir/program.h"
#include "gnomon/runtime/heap.h"
#include "gnomon/runtime/thread_pool.h"

namespace gnomon::native {

// What one run did with its heap.
struct HeapUse {
  int64_t allocations = 0;         // The headers of borrowed arguments are among them.
  int64_t system_allocations = 0;  // Those that no earlier run had left a block for.
  int64_t leaks = 0;               // Objects that outlived a successful run.
};

class NativeExecutable final : public Executable {
 public:
  NativeExecutable(std::shared_ptr<const ir::Program> program, CompiledProgram compiled,
                   std::shared_ptr<runtime::ThreadPool> pool);

  using Executable::Run;
  absl::StatusOr<std::vector<Leaf>> Run(std::span<const Leaf> arguments, HeapUse& use,
                                        const CallOptions& options = {}) const;

  const CompiledProgram& compiled() const { return compiled_; }

 private:
  // There is one for each call that has run at the same time as others.
  struct Arena {
    std::atomic<bool> is_taken = false;
    runtime::Heap heap;
    std::once_flag has_next;
    std::unique_ptr<Arena> next;
  };

  absl::StatusOr<std::vector<Leaf>> Execute(std::span<const Leaf> arguments,
                                            const CallOptions& options) const override;
  absl::StatusOr<std::vector<Leaf>> RunOn(runtime::Heap& heap, std::span<const Leaf> arguments,
                                          const CallOptions& options) const;

  std::shared_ptr<const ir::Program> program_;
  CompiledProgram compiled_;
  std::shared_ptr<runtime::ThreadPool> pool_;

  mutable Arena first_arena_;
};

}  // namespace gnomon::native

#endif  // GNOMON_BACKEND_NATIVE_EXECUTABLE_H_
