#ifndef GNOMON_BACKEND_NATIVE_EMIT_UNIT_H_
#define GNOMON_BACKEND_NATIVE_EMIT_UNIT_H_

#include <string>

#include "absl/container/flat_hash_map.h"
#include "gnomon/backend/native/emit/math_library.h"
#include "gnomon/backend/native/emit/program.h"
#include "gnomon/backend/native/jit/module.h"
#include "gnomon/backend/native/plan/target.h"
#include "gnomon/ir/call_graph.h"
#include "gnomon/ir/program.h"

namespace gnomon::native {

// What the functions of one program share while they are emitted.
struct Unit {
  const ir::Program& program;
  const Target& target;
  MathLibrary math;
  ir::CallGraph call_graph{program};
  jit::Module module;

  // Each takes the `Call` and then its parameters, and returns a struct of its results. It owns the
  // objects among its arguments, and its caller those among its results.
  absl::flat_hash_map<ir::FunctionId, jit::Value> functions;
  absl::flat_hash_map<std::string, jit::Value> kernels;  // By their keys.
  jit::Value zeros = nullptr;                            // See `Frame::OrZeros`.
  bool uses_blas = false;
  bool has_scalar_sweeps = false;  // Loops over single elements, which LLVM may vectorize.
  bool sweeps_integers = false;
  CompiledProgram compiled;
};

}  // namespace gnomon::native

#endif  // GNOMON_BACKEND_NATIVE_EMIT_UNIT_H_
