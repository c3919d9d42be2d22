#ifndef GNOMON_PIPELINE_COMPILED_H_
#define GNOMON_PIPELINE_COMPILED_H_

#include <initializer_list>
#include <memory>
#include <span>

#include "absl/status/statusor.h"
#include "gnomon/backend/backend.h"
#include "gnomon/core/value.h"
#include "gnomon/ir/program.h"

namespace gnomon {

// A function that is ready to call, from any number of threads, for all values of its declared
// sizes. Copies are cheap and share the code.
class Compiled {
 public:
  // `executable` is what a backend made of `program`.
  Compiled(std::shared_ptr<const ir::Program> program, std::unique_ptr<Executable> executable);

  const ir::Program& program() const;
  const Executable& executable() const;
  const ir::Signature& signature() const { return program().signature; }

  // Takes one value for each parameter of the signature; a record takes its parts by their keys, or
  // from a tuple in order. Arrays that the function writes are updated in place, unless it fails,
  // and must not overlap other arguments. The arrays of the result share no elements with anything
  // else.
  //
  // Values that do not fit the signature are an invalid argument; any failure of the function
  // itself is a `ProgramFault`.
  absl::StatusOr<Value> Call(std::span<const Value> arguments,
                             const CallOptions& options = {}) const;
  absl::StatusOr<Value> Call(std::initializer_list<Value> arguments,
                             const CallOptions& options = {}) const {
    return Call(std::span(arguments.begin(), arguments.size()), options);
  }

 private:
  struct Parts;

  std::shared_ptr<const Parts> parts_;
};

}  // namespace gnomon

#endif  // GNOMON_PIPELINE_COMPILED_H_
