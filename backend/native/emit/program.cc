#include "gnomon/backend/native/emit/program.h"

#include <algorithm>
#include <utility>

#include "gnomon/backend/native/emit/arithmetic.h"
#include "gnomon/backend/native/emit/frame.h"
#include "gnomon/backend/native/emit/nodes.h"
#include "gnomon/backend/native/emit/unit.h"
#include "gnomon/backend/native/jit/api.h"
#include "gnomon/backend/native/jit/builder.h"
#include "gnomon/backend/native/jit/machine_code.h"
#include "gnomon/core/status_macros.h"

namespace gnomon::native {
namespace {

constexpr const char* kEntryName = "entry";

jit::Value Declare(jit::Module& module, const ir::Function& function) {
  std::vector<jit::Type> parameters = {module.Pointer()};
  for (const ir::ValueId parameter : function.parameters()) {
    parameters.push_back(RegisterTypeOf(module, function.TypeOf(parameter)));
  }
  std::vector<jit::Type> results;
  for (const ir::Type& type : function.result_types)
    results.push_back(RegisterTypeOf(module, type));
  return module.AddFunction("function." + function.name(), module.Struct(std::move(results)),
                            std::move(parameters));
}

void Define(Unit& unit, ir::FunctionId id) {
  Frame frame(unit, id);
  jit::Values arguments(frame.function().parameters().size());
  for (int i = 0; i < std::ssize(arguments); ++i) arguments[i] = frame.code().Parameter(i + 1);
  frame.code().Return(frame.code().Aggregate(EmitRegion(frame, ir::Function::kBody, arguments)));
}

// The `EntryPoint`, which passes the entry its arguments from slots and puts its results in slots.
void DefineEntryPoint(Unit& unit) {
  jit::Module& module = unit.module;
  const ir::Function& entry = unit.program[unit.program.entry];
  jit::Builder code(module,
                    module.AddFunction(kEntryName, module.Void(), std::vector(3, module.Pointer()),
                                       /*exported=*/true));
  Arithmetic scalars(code, unit.math);
  jit::Values arguments = {code.Parameter(0)};
  for (int i = 0; i < std::ssize(entry.parameters()); ++i) {
    arguments.push_back(scalars.Load(entry.TypeOf(entry.parameters()[i]),
                                     code.Advance(code.Parameter(1), i * kSlotBytes)));
  }
  jit::Value results = code.Call(unit.functions[unit.program.entry], std::move(arguments));
  for (int i = 0; i < std::ssize(entry.result_types); ++i) {
    scalars.Store(code.Field(results, i), code.Advance(code.Parameter(2), i * kSlotBytes));
  }
  code.Return();
}

// Once an integer is carried in a register, LLVM turns the choices that depend on it into branches,
// and a table of minima mispredicts them.
jit::LoopPasses LoopPassesFor(const Unit& unit) {
  if (!unit.has_scalar_sweeps) return jit::LoopPasses::kNone;
  return unit.sweeps_integers ? jit::LoopPasses::kVectorize : jit::LoopPasses::kVectorizeAndForward;
}

}  // namespace

absl::StatusOr<CompiledProgram> Compile(const ir::Program& program, const Target& target) {
  GNOMON_RETURN_IF_ERROR(jit::LoadLlvm());
  GNOMON_ASSIGN_OR_RETURN(const MathLibrary math, MathLibrary::Load(target));
  Unit unit = {.program = program, .target = target, .math = math};
  const std::vector<ir::FunctionId> functions = unit.call_graph.CalleesFirst();
  for (const ir::FunctionId id : functions) unit.functions[id] = Declare(unit.module, program[id]);
  for (const ir::FunctionId id : functions) Define(unit, id);
  DefineEntryPoint(unit);

  CompiledProgram& compiled = unit.compiled;
  compiled.kernels = static_cast<int>(unit.kernels.size());
  compiled.recursive = std::ranges::any_of(
      functions, [&](ir::FunctionId id) { return unit.call_graph.IsRecursive(id); });
  if (unit.uses_blas) {
    GNOMON_ASSIGN_OR_RETURN(compiled.blas, runtime::Blas::Load());
  }
  GNOMON_ASSIGN_OR_RETURN(compiled.entry,
                          jit::Compile(unit.module, target.cpu, kEntryName, LoopPassesFor(unit)));
  return std::move(compiled);
}

}  // namespace gnomon::native
