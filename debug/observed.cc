#include "gnomon/debug/observed.h"

#include <utility>
#include <variant>

#include "gnomon/backend/reference/interpreter.h"
#include "gnomon/core/status_macros.h"

namespace gnomon::debug {
namespace {

using reference::Datum;

// The alternative of `To` that the variant holds, or else null.
template <typename To, typename From>
To Recast(const From& from) {
  if (const auto* number = std::get_if<Number>(&from)) return *number;
  if (const auto* tensor = std::get_if<Tensor>(&from)) return *tensor;
  return {};
}

class SupervisedExecutable final : public Executable {
 public:
  SupervisedExecutable(std::shared_ptr<const ir::Program> program, Supervisor supervisor)
      : program_(std::move(program)),
        schedules_(reference::ScheduleProgram(*program_)),
        supervisor_(std::move(supervisor)) {}

 private:
  absl::StatusOr<std::vector<Leaf>> Execute(std::span<const Leaf> arguments,
                                            const CallOptions& options) const override {
    return supervisor_([&](reference::Observer& observer) -> absl::StatusOr<std::vector<Leaf>> {
      std::vector<Datum> data;
      for (const Leaf& argument : arguments) data.push_back(Recast<Datum>(argument));
      GNOMON_ASSIGN_OR_RETURN(
          data, reference::Interpret(*program_, schedules_, std::move(data), options, &observer));
      std::vector<Leaf> results;
      for (const Datum& datum : data) results.push_back(Recast<Leaf>(datum));
      return results;
    });
  }

  std::shared_ptr<const ir::Program> program_;
  std::vector<reference::Schedule> schedules_;
  Supervisor supervisor_;
};

}  // namespace

std::unique_ptr<Executable> Supervised(std::shared_ptr<const ir::Program> program,
                                       Supervisor supervisor) {
  return std::make_unique<SupervisedExecutable>(std::move(program), std::move(supervisor));
}

bool HasElements(const Datum& datum) {
  return std::holds_alternative<Number>(datum) || std::holds_alternative<Tensor>(datum);
}

Tensor ElementsOf(Datum datum) { return reference::TensorOf(std::move(datum)).value(); }

}  // namespace gnomon::debug
