#ifndef GNOMON_BACKEND_NATIVE_PLAN_LOOP_WORK_H_
#define GNOMON_BACKEND_NATIVE_PLAN_LOOP_WORK_H_

#include "gnomon/ir/graph.h"

namespace gnomon::native {

// What the body of a loop does in one iteration.
struct LoopWork {
  bool is_scalar = true;  // It has no kernel, no call and no loop.
  // The counter is an index into an array, so the loop ends about as soon as a kernel would.
  bool walks_an_array = false;
  bool stores = false;
  bool stores_integers = false;
};

LoopWork WorkOf(const ir::Function& function, ir::RegionId body);
// Whether LLVM has a chance to run several iterations at once.
bool MayVectorize(const ir::Function& function, const ir::Node& loop, const LoopWork& work);
bool HasScalarLoop(const ir::Function& function);

}  // namespace gnomon::native

#endif  // GNOMON_BACKEND_NATIVE_PLAN_LOOP_WORK_H_
