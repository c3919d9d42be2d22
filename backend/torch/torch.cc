#include "gnomon/backend/torch/torch.h"

#include <dlfcn.h>

#include <cstdlib>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gnomon/backend/reference/executable.h"
#include "gnomon/backend/torch/plugin.h"
#include "gnomon/core/routine.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/ir/elementwise.h"
#include "gnomon/ir/primitive.h"
#include "gnomon/ir/program.h"

namespace gnomon {
namespace {

// ATen keeps a set of axes in 64 bits, and a complex sum takes one more axis for the parts.
constexpr int kMaxAtenRank = 63;

constexpr char kHowToGetIt[] =
    "in a checkout, `./bazelw build //cli:gnomon_full` makes a command that has it, and the file "
    "bazel-bin/backend/torch/libgnomon_torch.so for GNOMON_TORCH_PLUGIN to name";

// The plug-in is never unloaded, so its arrays may outlive the backend.
aten::KernelsOrError LoadKernels(const TorchOptions& options) {
  const char* named = std::getenv("GNOMON_TORCH_PLUGIN");
  const char* file = named != nullptr && *named != '\0' ? named : "libgnomon_torch.so";
  void* plugin = dlopen(file, RTLD_NOW | RTLD_LOCAL);
  void* entry = plugin == nullptr ? nullptr : dlsym(plugin, "GnomonMakeTorchKernels");
  if (entry == nullptr) {
    return absl::UnavailableError(absl::StrCat("the plug-in of the `torch` backend is absent (",
                                               dlerror(), "); ", kHowToGetIt));
  }
  aten::KernelsOrError kernels;
  reinterpret_cast<decltype(&aten::GnomonMakeTorchKernels)>(entry)(options.device.c_str(),
                                                                   options.threads, &kernels);
  return kernels;
}

// Any other formula on u64 can be had from the same bits as an i64.
bool NeedsUnsignedArithmetic(ir::Formula formula) {
  using enum ir::Formula;
  return formula == kFloorDivide || formula == kModulo || formula == kFmod || formula == kPower;
}

void CheckNode(const ir::Node& node, const ir::Type& type, bool on_cpu,
               std::vector<Violation>& found) {
  if (type.rank() > kMaxAtenRank) {
    found.push_back(
        {node.span, absl::StrCat("hold an array of more than ", kMaxAtenRank, " axes")});
  }
  if (node.op == ir::Op::kElementwise && type.dtype() == kU64 && !type.is_scalar() &&
      NeedsUnsignedArithmetic(node.get<ir::Formula>())) {
    found.push_back({node.span, absl::StrCat("run `", ir::NameOf(node), "` on arrays of u64"),
                     "ATen has no arithmetic on u64; `.astype(np.int64)` serves below 2**63"});
  }
  if (node.op == ir::Op::kRoutine && node.get<ir::RoutineCall>().routine == Routine::kEighRrr) {
    found.push_back({node.span, "find eigenvectors with the signs that SciPy gives them",
                     "ATen lacks SciPy's method, but has that of `np.linalg.eigh`"});
  }
  if (node.op == ir::Op::kMatMul && !on_cpu && !IsInexact(type.dtype())) {
    found.push_back({node.span, "multiply matrices of integers on this device"});
  }
}

std::vector<Violation> FindWhatAtenLacks(const ir::Program& program, bool on_cpu) {
  std::vector<Violation> found;
  for (const ir::FunctionId id : program.ReachableFunctions()) {
    const ir::Function& function = program[id];
    const ir::Node entry = {.span = function.span()};
    for (const ir::ValueId parameter : function.parameters()) {
      CheckNode(entry, function.TypeOf(parameter), on_cpu, found);
    }
    function.Walk(ir::Function::kBody, [&](const ir::Node& node) {
      for (const ir::ValueId result : node.results) {
        CheckNode(node, function.TypeOf(result), on_cpu, found);
      }
    });
  }
  return found;
}

class Torch final : public Backend {
 public:
  explicit Torch(TorchOptions options) : options_(std::move(options)) {}

  Capabilities capabilities() const override {
    const bool on_cpu = options_.device.starts_with("cpu");
    return {.backend = "torch",
            .family = Family::kTorch,
            .validator = [on_cpu](const ir::Program& p) { return FindWhatAtenLacks(p, on_cpu); }};
  }

  absl::StatusOr<std::unique_ptr<Executable>> Lower(
      std::shared_ptr<const ir::Program> program) const override {
    GNOMON_ASSIGN_OR_RETURN(auto kernels, LoadKernels(options_));
    return reference::Interpreted(std::move(program), std::move(kernels));
  }

 private:
  TorchOptions options_;
};

}  // namespace

std::shared_ptr<const Backend> TorchBackend(TorchOptions options) {
  return std::make_shared<Torch>(std::move(options));
}

absl::Status ProbeTorchBackend(const TorchOptions& options) {
  return LoadKernels(options).status();
}

}  // namespace gnomon
