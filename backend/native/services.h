// The functions that generated code calls for what is not worth generating.
//
// A service that fails records the fault and jumps straight out of the generated code. Nothing is
// released on the way, since resetting the heap frees everything; so no call needs a test after it.

#ifndef GNOMON_BACKEND_NATIVE_SERVICES_H_
#define GNOMON_BACKEND_NATIVE_SERVICES_H_

#include <chrono>
#include <csetjmp>
#include <cstdint>
#include <span>

#include "absl/status/status.h"
#include "gnomon/backend/call_options.h"
#include "gnomon/ir/graph.h"
#include "gnomon/runtime/blas.h"
#include "gnomon/runtime/heap.h"
#include "gnomon/runtime/object.h"
#include "gnomon/runtime/parallel.h"
#include "gnomon/runtime/thread_pool.h"

namespace gnomon::native {

// A node whose code can fail or print. Generated code names it by its position in a table.
struct Site {
  const ir::Function* function;
  const ir::Node* node;
};

// The state of one run of an executable.
struct Call {
  // The iterations until the next `Poll`. Generated code counts it down, at the call's own address.
  int64_t fuel = 16;
  int64_t last_refill = fuel;
  std::chrono::steady_clock::time_point last_poll;
  const CallOptions& options;
  runtime::Heap& heap;
  runtime::ThreadPool& pool;
  const runtime::Blas* blas;
  std::span<const Site> sites;
  uintptr_t stack_limit = 0;
  absl::Status fault;
  std::jmp_buf escape;
};

using EntryPoint = void (*)(Call*, const runtime::Slot* arguments, runtime::Slot* results);

// Sets `call.fault` if the code fails.
void Enter(Call& call, EntryPoint entry, const runtime::Slot* arguments, runtime::Slot* results);

// Every parameter is a pointer or an i64. Objects change hands as in runtime/object.h.
namespace services {

using runtime::Object;
using runtime::Slot;

void Retain(Object* object);
void Release(Call* call, Object* object);
Object* Unshare(Call* call, int64_t site, Object* object);
Object* Accumulate(Call* call, int64_t site, Object* a, Object* b);

Object* NewArray(Call* call, int64_t site, int64_t dtype, int64_t rank, const int64_t* sizes);
// `box` is the starts, and then the sizes.
Object* CopyRim(Call* call, int64_t site, Object* array, const int64_t* box);
Object* Reshape(Call* call, int64_t site, Object* array, int64_t rank, const int64_t* sizes);
Object* Open(Call* call, int64_t site, Object* array, int64_t dtype, int64_t rank,
             const int64_t* sizes);
// `layout` is the inner size, then the strides of `a`, then those of `b`.
void MatMul(Call* call, int64_t site, Object* result, void* a, void* b, const int64_t* layout);
// The addresses are those of the operands, as far as there are any. `layout` holds the sizes and
// then the strides of each.
void RunRoutine(Call* call, int64_t site, Object* result, void* first, void* second, void* third,
                const int64_t* layout);

Object* Reserve(Call* call, int64_t site, Object* list, int64_t tag, int64_t index);
Object* Truncate(Call* call, int64_t site, Object* list, int64_t count);
Object* NewRecord(Call* call, int64_t site, const runtime::Tag* tags, int64_t count);

void ParallelFor(Call* call, runtime::LoopBody<void> body, const void* arguments, int64_t extent,
                 int64_t grain, int64_t work);
// The same with one band for each thread, for a loop whose every part sweeps all of its input.
void ParallelBands(Call* call, runtime::LoopBody<void> body, const void* arguments, int64_t extent,
                   int64_t grain, int64_t work);
double ParallelSum(Call* call, runtime::LoopBody<double> body, const void* arguments,
                   int64_t extent, int64_t grain, int64_t work);

// Ends the call if its caller wants that, and refills the fuel.
void Poll(Call* call);
void CheckStack(Call* call, int64_t site);
// `shown` holds the operands of the node's message.
void Fail(Call* call, int64_t site, const Slot* shown);
void Print(Call* call, int64_t site, const Slot* shown);
// Takes the operands of a `breakpoint`, and puts its results in their place.
void Pause(Call* call, int64_t site, Slot* values);
// In place.
void Convert(Slot* element, int64_t from, int64_t to);

}  // namespace services
}  // namespace gnomon::native

#endif  // GNOMON_BACKEND_NATIVE_SERVICES_H_
