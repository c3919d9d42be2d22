#include "gnomon/backend/native/executable.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/log/check.h"
#include "absl/status/status.h"
#include "gnomon/backend/native/services.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/runtime/object.h"
#include "gnomon/runtime/stack.h"

namespace gnomon::native {
namespace {

using runtime::Heap;
using runtime::Object;
using runtime::Slot;
using Slots = absl::InlinedVector<Slot, 16>;

Object*& ObjectIn(Slot& slot) { return *reinterpret_cast<Object**>(&slot); }

// An undefined leaf is all zeros, which is zero or null. False if there is no memory.
bool Import(Heap& heap, std::span<const Leaf> arguments, std::span<Slot> slots) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (const auto* number = std::get_if<Number>(&arguments[i])) number->Store(&slots[i]);
    const auto* tensor = std::get_if<Tensor>(&arguments[i]);
    if (tensor == nullptr) continue;
    ObjectIn(slots[i]) =
        runtime::BorrowArray(heap, tensor->dtype(), tensor->sizes(), tensor->data());
    if (ObjectIn(slots[i]) == nullptr) return false;
  }
  return true;
}

// Turns the arrays that a run returns into tensors that outlive its heap.
class Exporter {
 public:
  Exporter(Heap& heap, std::span<const Leaf> arguments) : heap_(heap), arguments_(arguments) {}

  absl::StatusOr<Tensor> Export(Object& array) {
    Tensor::Sizes sizes(array.sizes().begin(), array.sizes().end());
    Object* holder = (array.references & Object::kForeignElements) != 0 ? array.owner : &array;
    if (holder == nullptr) {
      for (const Leaf& argument : arguments_) {
        const auto* tensor = std::get_if<Tensor>(&argument);
        if (tensor != nullptr && tensor->data() == array.data && tensor->dtype() == array.dtype() &&
            tensor->size() == array.length) {
          return tensor->Reshaped(std::move(sizes));
        }
      }
    }
    if (holder == nullptr || !Heap::CanDetach(holder->size_class)) {
      return Tensor::Borrow(array.dtype(), std::move(sizes), array.data).Clone();
    }
    std::shared_ptr<void>& owner = detached_[holder];
    if (owner == nullptr) owner = heap_.Detach(holder);
    return Tensor::Borrow(array.dtype(), std::move(sizes), array.data, owner);
  }

 private:
  Heap& heap_;
  std::span<const Leaf> arguments_;
  absl::flat_hash_map<Object*, std::shared_ptr<void>> detached_;
};

}  // namespace

NativeExecutable::NativeExecutable(std::shared_ptr<const ir::Program> program,
                                   CompiledProgram compiled,
                                   std::shared_ptr<runtime::ThreadPool> pool)
    : program_(std::move(program)), compiled_(std::move(compiled)), pool_(std::move(pool)) {}

absl::StatusOr<std::vector<Leaf>> NativeExecutable::Execute(std::span<const Leaf> arguments,
                                                            const CallOptions& options) const {
  HeapUse use;
  return Run(arguments, use, options);
}

absl::StatusOr<std::vector<Leaf>> NativeExecutable::Run(std::span<const Leaf> arguments,
                                                        HeapUse& use,
                                                        const CallOptions& options) const {
  Arena* arena = &first_arena_;
  while (arena->is_taken.exchange(true, std::memory_order_acquire)) {
    std::call_once(arena->has_next, [&] { arena->next = std::make_unique<Arena>(); });
    arena = arena->next.get();
  }
  Heap& heap = arena->heap;
  heap.set_budget(options.memory_bytes);
  absl::StatusOr<std::vector<Leaf>> results = RunOn(heap, arguments, options);
  use = {heap.allocations(), heap.system_allocations(), results.ok() ? heap.live_blocks() : 0};
  heap.Reset();
  arena->is_taken.store(false, std::memory_order_release);
  return results;
}

absl::StatusOr<std::vector<Leaf>> NativeExecutable::RunOn(Heap& heap,
                                                          std::span<const Leaf> arguments,
                                                          const CallOptions& options) const {
  const ir::Function& entry = (*program_)[program_->entry];
  CHECK_EQ(arguments.size(), entry.parameters().size());
  Slots inputs(arguments.size());
  if (!Import(heap, arguments, inputs)) return absl::ResourceExhaustedError("out of memory");
  Slots outputs(entry.result_types.size());
  Call call = {.options = options,
               .heap = heap,
               .pool = *pool_,
               .blas = compiled_.blas,
               .sites = compiled_.sites,
               .stack_limit = compiled_.recursive ? runtime::StackLimit() : 0};
  Enter(call, reinterpret_cast<EntryPoint>(compiled_.entry.get()), inputs.data(), outputs.data());
  GNOMON_RETURN_IF_ERROR(call.fault);

  std::vector<Leaf> results(outputs.size());
  Exporter exporter(heap, arguments);
  for (size_t i = 0; i < outputs.size(); ++i) {
    const ir::Type& type = entry.result_types[i];
    if (type.is_scalar()) {
      results[i] = Number::Load(type.dtype(), &outputs[i]);
      continue;
    }
    Object* object = ObjectIn(outputs[i]);
    if (object != nullptr && object->kind == Object::Kind::kArray) {
      GNOMON_ASSIGN_OR_RETURN(results[i], exporter.Export(*object));
    }
    runtime::Release(heap, object);
  }
  return results;
}

}  // namespace gnomon::native
