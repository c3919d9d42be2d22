#include "gnomon/backend/native/emit/frame.h"

#include <cstddef>
#include <string>

#include "gnomon/backend/native/plan/loop_work.h"
#include "gnomon/runtime/object.h"

namespace gnomon::native {

using jit::Value;
using runtime::Object;

Frame::Frame(Unit& unit, ir::FunctionId id)
    : unit_(unit),
      plan_(unit.program[id]),
      has_scalar_loop_(HasScalarLoop(function())),
      code_(unit.module, unit.functions.at(id)),
      arithmetic_(code_, unit.math),
      bindings_(function().value_count()) {}

Value Frame::Take(ir::ValueId value) {
  return !TypeOf(value).is_scalar() && ownership().TryMove(plan_.Resolve(value)) ? Get(value)
                                                                                 : Share(value);
}

Value Frame::Share(ir::ValueId value) {
  if (!TypeOf(value).is_scalar()) Retain(Get(value));
  return Get(value);
}

// The address of the data is loaded once, here, and so outside the loops that use it. LLVM drops
// the load if nothing does.
void Frame::Define(ir::ValueId value, Value definition) {
  Binding& binding = bindings_[static_cast<uint32_t>(value)];
  binding.value = definition;
  if (TypeOf(value).is_scalar()) return;
  const auto known = unshared_.find(definition);
  binding.data = known != unshared_.end() ? known->second : LoadData(OrZeros(definition));
  ownership().Own(value);
}

void Frame::DefineAllocated(ir::ValueId value, Value object) {
  bindings_[static_cast<uint32_t>(value)] = {object, LoadData(object)};
  ownership().Own(value);
}

Value Frame::Unshared(const ir::Node& node, Value array) {
  if (unshared_.contains(array)) return array;
  const auto keep = [&] { return jit::Values{array}; };
  const auto copy = [&] {
    return jit::Values{CallAt(node, GNOMON_SERVICE(Unshare).Rare(), array)};
  };
  Value is_fine = code_.Binary(LLVMOr, code_.IsZero(array), IsUnshared(OrZeros(array)));
  Value unshared = code_.If(is_fine, keep, copy).front();
  NoteUnshared(unshared, LoadData(OrZeros(unshared)));
  return unshared;
}

void Frame::Retain(Value object) {
  unshared_.erase(object);
  CallService(code_, GNOMON_SERVICE(Retain), object);
}

Value Frame::Evaluate(const Dim& dim) {
  Value sum = code_.Int(0);
  for (const Dim::Term& term : dim.terms()) {
    Value product = code_.Int(1);
    for (const auto& factor : term.factors) product = code_.Multiply(product, Evaluate(*factor));
    sum = code_.Add(sum, code_.Multiply(product, code_.Int(term.coefficient)));
  }
  return code_.Add(sum, code_.Int(dim.offset()));
}

Value Frame::Evaluate(const Dim::Atom& atom) {
  using enum Dim::Atom::Kind;
  if (atom.kind == kSymbol) return Get(ir::ValueFor(atom.symbol));
  const ir::Formula formula = atom.kind == kFloorDiv ? ir::Formula::kFloorDivide
                              : atom.kind == kMod    ? ir::Formula::kModulo
                              : atom.kind == kMin    ? ir::Formula::kMinimum
                                                     : ir::Formula::kMaximum;
  return arithmetic_.Map(formula, kI64, {Evaluate(atom.left), Evaluate(atom.right)});
}

Value Frame::Spill(std::span<const Dim> dims) {
  jit::Values values;
  for (const Dim& dim : dims) values.push_back(Evaluate(dim));
  return code_.Spill(values, sizeof(int64_t));
}

void Frame::EndStep() {
  for (const ir::ValueId object : ownership().MoveDying()) Release(Get(object));
  ownership().NextStep();
}

void Frame::LeaveRegion() {
  EndStep();
  regions_.pop_back();
}

Value Frame::OrZeros(Value object) { return code_.Select(code_.IsZero(object), Zeros(), object); }

Value Frame::Zeros() {
  if (unit_.zeros == nullptr) unit_.zeros = unit_.module.AddData(std::string(sizeof(Object), '\0'));
  return unit_.zeros;
}

Value Frame::LoadData(Value object) {
  return code_.Load(unit_.module.Pointer(), code_.Advance(object, offsetof(Object, data)));
}

Value Frame::LoadCount(Value object, int64_t offset) {
  return arithmetic_.Load(kI64, code_.Advance(object, offset));
}

Value Frame::IsUnshared(Value object) {
  return code_.Compare(LLVMIntEQ, LoadCount(object, offsetof(Object, references)),
                       code_.Int(Object::kUnshared));
}

int64_t Frame::AddSite(const ir::Node& node) {
  unit_.compiled.sites.push_back({&function(), &node});
  return std::ssize(unit_.compiled.sites) - 1;
}

}  // namespace gnomon::native
