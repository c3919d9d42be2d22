#include "gnomon/backend/stablehlo/stablehlo.h"

#include <vector>

#include "gnomon/backend/stablehlo/arrays.h"
#include "gnomon/backend/stablehlo/module.h"
#include "gnomon/ir/primitive.h"
#include "gnomon/ir/routine.h"
#include "gnomon/validate/validate.h"

namespace gnomon {
namespace {

std::vector<std::string> MissingOperations() {
  std::vector<std::string> names;
  for (const ir::Op op : {ir::Op::kPrint, ir::Op::kBreakpoint}) {
    names.emplace_back(ir::DefinitionOf(op).name);
  }
  for (const ir::RoutineDefinition& definition : ir::AllRoutines()) {
    if (!stablehlo::HasRoutine(definition.routine)) names.emplace_back(definition.name);
  }
  return names;
}

class StableHlo final : public Backend {
 public:
  explicit StableHlo(StableHloOptions options) : options_(options) {}

  Capabilities capabilities() const override {
    return {.backend = "stablehlo",
            .missing_operations = MissingOperations(),
            .recursion = false,
            .data_dependent_sizes = false,
            .symbolic_sizes = false,
            .validator = [capacity = options_.capacity](const ir::Program& program) {
              return stablehlo::WriteModule(program, capacity).violations;
            }};
  }

  absl::StatusOr<std::unique_ptr<Executable>> Lower(
      std::shared_ptr<const ir::Program> /*program*/) const override {
    return absl::InvalidArgumentError(
        "the `stablehlo` backend only exports: stop after `validate`, and call `ExportStableHlo`");
  }

 private:
  StableHloOptions options_;
};

}  // namespace

std::shared_ptr<const Backend> StableHloBackend(StableHloOptions options) {
  return std::make_shared<StableHlo>(options);
}

absl::StatusOr<std::string> ExportStableHlo(const ir::Program& program, StableHloOptions options) {
  if (options.capacity < 0) return absl::InvalidArgumentError("the capacity is negative");
  stablehlo::Module module = stablehlo::WriteModule(program, options.capacity);
  Capabilities capabilities = StableHlo(options).capabilities();
  capabilities.validator = [&](const ir::Program&) { return module.violations; };
  const std::vector<Diagnostic> faults = Validate(program, capabilities);
  if (!faults.empty()) return ProgramFault(faults);
  return std::move(module.text);
}

}  // namespace gnomon
