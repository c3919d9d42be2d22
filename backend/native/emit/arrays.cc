// Nodes that compute arrays, or scalars from them.

#include <utility>
#include <vector>

#include "gnomon/backend/native/emit/launch.h"
#include "gnomon/backend/native/emit/nodes.h"
#include "gnomon/backend/native/plan/kernel_builder.h"
#include "gnomon/backend/native/plan/lowering.h"

namespace gnomon::native {
namespace {

using ir::Node;
using jit::Value;

// Defines the result as a new array, and returns the address of its elements.
Value Allocate(Frame& frame, const Node& node) {
  const ir::Type& type = frame.TypeOf(node.result());
  frame.DefineAllocated(node.result(), frame.CallAt(node, GNOMON_SERVICE(NewArray), type.dtype(),
                                                    type.rank(), frame.Spill(type.shape())));
  frame.NoteUnshared(frame.Get(node.result()), frame.DataOf(node.result()));
  return frame.DataOf(node.result());
}

void UpdateScalar(Frame& frame, const Node& node, Kernel kernel) {
  Value cell = frame.code().Local(kSlotBytes);
  frame.arithmetic().Store(frame.Get(node.operands[0]), cell);
  Launch(frame, std::move(kernel), cell);
  frame.Define(node.result(), frame.arithmetic().Load(frame.TypeOf(node.result()), cell));
}

// Makes the result a new array with the rim of the base, and fills that in one pass.
void UpdateInterior(Frame& frame, const Node& node, Kernel kernel) {
  const ir::ValueId base = frame.plan().Resolve(node.operands[0]);
  const auto& window = node.get<ir::AxisMap>();
  std::vector<Dim> box;
  for (const ir::AxisMap::Index& index : window.indices) box.push_back(index.start);
  box.insert(box.end(), window.sizes.begin(), window.sizes.end());
  for (Step& step : kernel.steps) {
    if (step.kind == Step::Kind::kLoad && step.source == ir::kNoValue) step.source = base;
  }
  Value rim = frame.CallAt(node, GNOMON_SERVICE(CopyRim), frame.Get(base), frame.Spill(box));
  frame.Define(node.result(), rim);
  frame.NoteUnshared(rim, frame.DataOf(node.result()));
  Launch(frame, std::move(kernel), frame.DataOf(node.result()));
}

}  // namespace

void EmitExpression(Frame& frame, const Node& node) {
  EmitKernel(frame, node, KernelFor(frame.plan(), node));
}

void EmitKernel(Frame& frame, const Node& node, Kernel kernel) {
  const ir::Function& function = frame.function();
  for (const Kernel::Byproduct& byproduct : kernel.byproducts) {
    Allocate(frame, function[function[byproduct.array].definition]);
  }
  if (kernel.destination) {
    Launch(frame, std::move(kernel), Allocate(frame, node));
  } else {
    frame.Define(node.result(), Launch(frame, std::move(kernel)));
  }
}

void EmitMatMul(Frame& frame, const Node& node) {
  if (!UsesBlas(frame.function(), node)) return EmitExpression(frame, node);
  frame.unit().uses_blas = true;
  Allocate(frame, node);
  jit::Values addresses;
  std::vector<Dim> layout = {frame.TypeOf(node.operands[0]).shape().back()};
  for (const ir::ValueId operand : node.operands) {
    const Step load = StridedLoadOf(frame.plan(), operand);
    addresses.push_back(AddressOf(frame, frame.DataOf(load.source), load.dtype, load.access));
    layout.insert(layout.end(), load.access.strides.begin(), load.access.strides.end());
  }
  frame.CallAt(node, GNOMON_SERVICE(MatMul), frame.Get(node.result()), addresses[0], addresses[1],
               frame.Spill(layout));
}

void EmitRoutine(Frame& frame, const Node& node) {
  Allocate(frame, node);
  jit::Values addresses;
  std::vector<Dim> layout;
  for (const ir::ValueId operand : node.operands) {
    const Step load = StridedLoadOf(frame.plan(), operand);
    addresses.push_back(AddressOf(frame, frame.DataOf(load.source), load.dtype, load.access));
    for (const Dim& size : frame.TypeOf(operand).shape()) layout.push_back(Max(size, 0));
    layout.insert(layout.end(), load.access.strides.begin(), load.access.strides.end());
  }
  frame.CallAt(node, GNOMON_SERVICE(RunRoutine), frame.Get(node.result()), addresses.front(),
               addresses[addresses.size() > 1 ? 1 : 0], addresses.back(), frame.Spill(layout));
}

void EmitReshape(Frame& frame, const Node& node) {
  const ir::Type& type = frame.TypeOf(node.result());
  if (type.is_scalar() || frame.TypeOf(node.operands[0]).is_scalar()) {
    return EmitExpression(frame, node);
  }
  Value array = frame.Take(node.operands[0]);
  frame.DefineAllocated(node.result(), frame.CallAt(node, GNOMON_SERVICE(Reshape), array,
                                                    type.rank(), frame.Spill(type.shape())));
}

void EmitOpen(Frame& frame, const Node& node) {
  const ir::Type& type = frame.TypeOf(node.result());
  Value x = frame.Take(node.operands[0]);
  if (!type.is_array() || type.is_scalar()) return frame.Define(node.result(), x);
  frame.DefineAllocated(node.result(), frame.CallAt(node, GNOMON_SERVICE(Open), x, type.dtype(),
                                                    type.rank(), frame.Spill(type.shape())));
}

void EmitConcat(Frame& frame, const Node& node) {
  const int axis = node.get<int>();
  const Shape& shape = frame.TypeOf(node.result()).shape();
  Value data = Allocate(frame, node);
  Dim start;
  for (const ir::ValueId part : node.operands) {
    const Dim& count = frame.TypeOf(part).shape()[axis];
    const ir::AxisMap window = ir::AxisMap::Slice(shape, axis, start, count);
    Launch(frame, KernelForUpdate(frame.plan(), shape, window, part, /*add=*/false), data);
    start = start + count;
  }
}

void EmitUpdate(Frame& frame, const Node& node) {
  const ir::ValueId base = node.operands[0];
  Kernel kernel =
      KernelForUpdate(frame.plan(), frame.plan().LayoutOf(base), node.get<ir::AxisMap>(),
                      node.operands[1], /*add=*/node.op == ir::Op::kAddAt);
  if (frame.TypeOf(base).is_scalar()) return UpdateScalar(frame, node, std::move(kernel));
  const bool overlaps =
      !frame.plan().ReadsApart(node) && kernel.ReadsBesideDestination(frame.plan().Resolve(base));
  if (overlaps && IsInterior(node.get<ir::AxisMap>(), frame.plan().LayoutOf(base))) {
    return UpdateInterior(frame, node, std::move(kernel));
  }
  // A second reference makes it write to a copy, and so leaves the original to be read.
  Value array = overlaps ? frame.Share(base) : frame.Take(base);
  frame.Define(node.result(), frame.Unshared(node, array));
  Launch(frame, std::move(kernel), frame.DataOf(node.result()));
}

}  // namespace gnomon::native
