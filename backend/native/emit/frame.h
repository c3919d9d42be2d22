#ifndef GNOMON_BACKEND_NATIVE_EMIT_FRAME_H_
#define GNOMON_BACKEND_NATIVE_EMIT_FRAME_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gnomon/abstract/dim.h"
#include "gnomon/backend/native/emit/arithmetic.h"
#include "gnomon/backend/native/emit/service_call.h"
#include "gnomon/backend/native/emit/unit.h"
#include "gnomon/backend/native/jit/builder.h"
#include "gnomon/backend/native/plan/fusion.h"
#include "gnomon/backend/native/plan/ownership.h"
#include "gnomon/ir/graph.h"

namespace gnomon::native {

// One function while it is emitted: where its values are, and which references it holds.
class Frame {
 public:
  Frame(Unit& unit, ir::FunctionId id);

  Unit& unit() const { return unit_; }
  const ir::Function& function() const { return plan_.function(); }
  const FusionPlan& plan() const { return plan_; }
  const ir::Type& TypeOf(ir::ValueId value) const { return function().TypeOf(value); }
  jit::Builder& code() { return code_; }
  Arithmetic& arithmetic() { return arithmetic_; }
  // The `Call` that the function runs in.
  jit::Value call() const { return code_.Parameter(0); }

  // A scalar, or a borrowed object.
  jit::Value Get(ir::ValueId value) const { return BindingOf(value).value; }
  // The elements of an array, or the fields of a record.
  jit::Value DataOf(ir::ValueId object) const { return BindingOf(object).data; }
  // A scalar, or a reference of its own to an object: the region's, if this is its last use.
  jit::Value Take(ir::ValueId value);
  // As `Take`, but the region's reference stays.
  jit::Value Share(ir::ValueId value);
  // If it is an object, the region takes the reference.
  void Define(ir::ValueId value, jit::Value definition);
  void DefineAllocated(ir::ValueId value, jit::Value object);  // Which is not null.

  // Takes a reference to an array, or null, and gives one that may be overwritten. That needs no
  // code if the array was allocated or unshared here, and has not been retained since.
  jit::Value Unshared(const ir::Node& node, jit::Value array);
  jit::Value ElementsOfUnshared(jit::Value array) const { return unshared_.at(array); }
  void NoteUnshared(jit::Value array, jit::Value elements) { unshared_[array] = elements; }

  jit::Value Evaluate(const Dim& dim);
  // The address of the values, as i64s in the scratch space.
  jit::Value Spill(std::span<const Dim> dims);

  // Whether this is the body of the function itself, and that has a loop of scalar work.
  bool IsAmongScalarLoops() const { return has_scalar_loop_ && regions_.size() == 1; }
  void EnterRegion(Ownership ownership) { regions_.push_back(std::move(ownership)); }
  Ownership& ownership() { return regions_.back(); }
  // Releases the objects that no later step of the region reads.
  void EndStep();
  void LeaveRegion();

  void Retain(jit::Value object);
  void Release(jit::Value object) { CallService(code_, GNOMON_SERVICE(Release), call(), object); }
  // Calls a service that reports its faults at the node.
  template <typename Function, typename... Arguments>
  jit::Value CallAt(const ir::Node& node, Service<Function> service, Arguments... arguments) {
    return CallService(code_, service, call(), AddSite(node), arguments...);
  }

  // The object, or for null the address of zeros, which read as the header of an empty one.
  jit::Value OrZeros(jit::Value object);
  jit::Value Zeros();
  // Reads the header of an object that is not null.
  jit::Value LoadData(jit::Value object);
  jit::Value LoadCount(jit::Value object, int64_t offset);
  jit::Value IsUnshared(jit::Value object);

 private:
  struct Binding {
    jit::Value value = nullptr;
    jit::Value data = nullptr;
  };

  const Binding& BindingOf(ir::ValueId value) const {
    return bindings_[static_cast<uint32_t>(plan_.Resolve(value))];
  }
  jit::Value Evaluate(const Dim::Atom& atom);
  int64_t AddSite(const ir::Node& node);

  Unit& unit_;
  FusionPlan plan_;
  bool has_scalar_loop_;
  jit::Builder code_;
  Arithmetic arithmetic_;
  std::vector<Binding> bindings_;
  std::vector<Ownership> regions_;
  absl::flat_hash_map<jit::Value, jit::Value> unshared_;  // To the addresses of their elements.
};

}  // namespace gnomon::native

#endif  // GNOMON_BACKEND_NATIVE_EMIT_FRAME_H_
