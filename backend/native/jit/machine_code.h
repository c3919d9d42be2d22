#ifndef GNOMON_BACKEND_NATIVE_JIT_MACHINE_CODE_H_
#define GNOMON_BACKEND_NATIVE_JIT_MACHINE_CODE_H_

#include <cstdint>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "gnomon/backend/native/jit/module.h"

namespace gnomon::jit {

// What is tried on scalar loops. It lengthens the compilation.
enum class LoopPasses : uint8_t {
  kNone,
  kVectorize,
  kVectorizeAndForward,  // What one iteration stores and the next loads stays in a register.
};

// Optimizes the module, compiles it for a processor as LLVM names it (this one, if the name is
// empty) and links it into the process. The result points to the exported function `entry`, and
// keeps all the code alive.
absl::StatusOr<std::shared_ptr<void>> Compile(Module& module, const std::string& cpu,
                                              const char* entry, LoopPasses loops);

}  // namespace gnomon::jit

#endif  // GNOMON_BACKEND_NATIVE_JIT_MACHINE_CODE_H_
