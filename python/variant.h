// One compilation of a live function, and the calls that it serves.

#ifndef GNOMON_PYTHON_VARIANT_H_
#define GNOMON_PYTHON_VARIANT_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "gnomon/pipeline/pipeline.h"
#include "gnomon/python/pattern.h"
#include "gnomon/python/snapshot.h"

namespace gnomon::python {

// What a compilation has read, and what it found there.
struct Footprint {
  std::vector<Root> roots;
  std::vector<intptr_t> key;
  nb::list anchors;
};

struct Variant {
  std::shared_ptr<const Footprint> footprint;  // Variants share it if they can.
  Pattern pattern;
  Compiled compiled;
  std::vector<int> inputs;  // The node of each parameter.
  nb::object makers;        // For `Conclude`.
  // As the program has it, before its arrays were converted to those of the backend.
  AbstractValue result;
  std::vector<int> of_pytorch;  // The nodes of the objects that library/torch makes anew.
  bool may_be_brief = false;    // No operation is on a large array.
  bool suits_shortcut = false;
};

// Releases the interpreter's lock for a call, whose options let it print, pause and be interrupted.
// One that `may_be_brief` keeps the lock until it first asks whether to stop.
void CallUnlocked(absl::FunctionRef<void(const CallOptions&)> call, bool may_be_brief = false);

// Passes a call through a pipeline for its types alone, and raises what that reports.
Compilation InspectCall(const Pipeline& pipeline, nb::handle callee, nb::handle arguments,
                        nb::handle keywords);

// The input that makes a pipeline compile the host's call.
Input InputFor(Host& host, const Snapshot& snapshot);

// Compiles the call, and leaves the variant's roots in the snapshot. `sibling`, if there is one,
// differs from the call only in quantities. Unless `exactly`, those become variables if they can.
std::shared_ptr<const Variant> Compile(const Pipeline& pipeline, Snapshot& snapshot,
                                       const Variant* sibling, bool exactly);

// The arguments of `variant.compiled`.
absl::InlinedVector<Value, 8> InputsOf(const Variant& variant, const Snapshot& snapshot);
// The snapshot has the variant's roots. Returns what the function does; or null, if the call
// needs a constant where the variant has a variable.
nb::object Run(const Variant& variant, const Snapshot& snapshot);

}  // namespace gnomon::python

#endif  // GNOMON_PYTHON_VARIANT_H_
