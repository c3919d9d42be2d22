#include "gnomon/backend/native/jit/machine_code.h"

#include <vector>

#include "absl/log/check.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "gnomon/backend/native/jit/api.h"
#include "gnomon/core/status_macros.h"

namespace gnomon::jit {
namespace {

constexpr const char* kTriple = "x86_64-unknown-linux-gnu";

// Loops arrive rotated, unrolled and vectorized, and values in SSA form, so little is left to do.
std::string PassesFor(LoopPasses loops) {
  constexpr const char* kTidy = "instcombine<no-verify-fixpoint>,simplifycfg";
  std::string passes = absl::StrCat("function(early-cse,", kTidy, ",loop-mssa(licm))");
  if (loops == LoopPasses::kNone) return passes;
  const char* forward = loops == LoopPasses::kVectorizeAndForward ? "loop-load-elim," : "";
  return absl::StrCat(passes, ",function(loop(indvars),loop-vectorize,", forward, kTidy, ")");
}

std::string TakeMessage(char* message) {
  std::string text = message == nullptr ? "" : message;
  Llvm().DisposeMessage(message);
  return text;
}

absl::Status StatusOf(LLVMErrorRef error) {
  if (error == nullptr) return absl::OkStatus();
  char* message = Llvm().GetErrorMessage(error);
  absl::Status status = absl::InternalError(absl::StrCat("LLVM: ", message));
  Llvm().DisposeErrorMessage(message);
  return status;
}

LLVMTargetMachineRef NewTargetMachine(const std::string& cpu) {
  LLVMTargetRef target = nullptr;
  char* message = nullptr;
  CHECK(!Llvm().GetTargetFromTriple(kTriple, &target, &message)) << TakeMessage(message);
  const std::string name = cpu.empty() ? TakeMessage(Llvm().GetHostCPUName()) : cpu;
  const std::string features = cpu.empty() ? TakeMessage(Llvm().GetHostCPUFeatures()) : "";
  return Llvm().CreateTargetMachine(target, kTriple, name.c_str(), features.c_str(),
                                    LLVMCodeGenLevelLess, LLVMRelocPIC, LLVMCodeModelSmall);
}

void Optimize(Module& module, LLVMTargetMachineRef machine, const std::string& passes) {
  Llvm().SetTarget(module.get(), kTriple);
  LLVMTargetDataRef layout = Llvm().CreateTargetDataLayout(machine);
  Llvm().SetModuleDataLayout(module.get(), layout);
  Llvm().DisposeTargetData(layout);
  DCHECK(!Llvm().VerifyModule(module.get(), LLVMPrintMessageAction, nullptr));
  LLVMPassBuilderOptionsRef options = Llvm().CreatePassBuilderOptions();
  const absl::Status status =
      StatusOf(Llvm().RunPasses(module.get(), passes.c_str(), machine, options));
  CHECK(status.ok()) << status;
  Llvm().DisposePassBuilderOptions(options);
}

LLVMMemoryBufferRef Assemble(Module& module, LLVMTargetMachineRef machine) {
  LLVMMemoryBufferRef object = nullptr;
  char* message = nullptr;
  CHECK(!Llvm().TargetMachineEmitToMemoryBuffer(machine, module.get(), LLVMObjectFile, &message,
                                                &object))
      << TakeMessage(message);
  return object;
}

absl::Status DefineExternals(const Module& module, LLVMOrcLLJITRef jit) {
  std::vector<LLVMOrcCSymbolMapPair> symbols;
  for (const External& external : module.externals()) {
    symbols.push_back({Llvm().OrcLLJITMangleAndIntern(jit, external.name.c_str()),
                       {reinterpret_cast<LLVMOrcExecutorAddress>(external.address),
                        {LLVMJITSymbolGenericFlagsCallable, 0}}});
  }
  if (symbols.empty()) return absl::OkStatus();
  return StatusOf(
      Llvm().OrcJITDylibDefine(Llvm().OrcLLJITGetMainJITDylib(jit),
                               Llvm().OrcAbsoluteSymbols(symbols.data(), symbols.size())));
}

}  // namespace

absl::StatusOr<std::shared_ptr<void>> Compile(Module& module, const std::string& cpu,
                                              const char* entry, LoopPasses loops) {
  LLVMTargetMachineRef machine = NewTargetMachine(cpu);
  Optimize(module, machine, PassesFor(loops));
  LLVMMemoryBufferRef object = Assemble(module, machine);

  LLVMOrcLLJITBuilderRef builder = Llvm().OrcCreateLLJITBuilder();
  Llvm().OrcLLJITBuilderSetJITTargetMachineBuilder(
      builder, Llvm().OrcJITTargetMachineBuilderCreateFromTargetMachine(machine));
  LLVMOrcLLJITRef jit = nullptr;
  GNOMON_RETURN_IF_ERROR(StatusOf(Llvm().OrcCreateLLJIT(&jit, builder)));
  const std::shared_ptr<void> owner(
      jit, [](LLVMOrcLLJITRef done) { StatusOf(Llvm().OrcDisposeLLJIT(done)).IgnoreError(); });
  GNOMON_RETURN_IF_ERROR(
      StatusOf(Llvm().OrcLLJITAddObjectFile(jit, Llvm().OrcLLJITGetMainJITDylib(jit), object)));
  GNOMON_RETURN_IF_ERROR(DefineExternals(module, jit));
  LLVMOrcExecutorAddress address = 0;
  GNOMON_RETURN_IF_ERROR(StatusOf(Llvm().OrcLLJITLookup(jit, &address, entry)));
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return std::shared_ptr<void>(owner, reinterpret_cast<void*>(address));
}

}  // namespace gnomon::jit
