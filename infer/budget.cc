#include "gnomon/infer/budget.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace gnomon::infer {
namespace {

// Several times what a deep network takes; and, in a module without arrays, what settings do.
constexpr int64_t kMaxStepsWithArrays = 40'000;
constexpr int64_t kMaxStepsWithout = 3'000;
// After this many tasks have run over, or once the search is long already, no more are started.
constexpr size_t kMaxOverruns = 24;

int64_t StepsAllowed(const Module& module, const Terms& parameters) {
  const auto is_array_library = [](const Module::Statement::Import& import) {
    constexpr std::string_view kLibraries[] = {"numpy", "scipy", "torch", "autograd", "gnomon"};
    return std::ranges::count(kLibraries, import.name) > 0;
  };
  const auto imports_arrays = [&](const Module::Statement& statement) {
    return std::ranges::any_of(statement.imports, is_array_library);
  };
  const bool has_arrays = std::ranges::any_of(module.statements(), imports_arrays) ||
                          std::ranges::any_of(parameters, &Term::Is<Array>);
  return has_arrays ? kMaxStepsWithArrays : kMaxStepsWithout;
}

}  // namespace

bool RunWithinBudget(Context& c, const Module& module, const void* code, const Terms& arguments,
                     absl::FunctionRef<void()> task) {
  Session& session = c.session;
  if (!session.world.options().checks || session.is_in_import || module.in_library() ||
      &module == &session.world.main()) {
    task();
    return true;
  }
  Plan& plan = session.plan;
  const int64_t allowed = StepsAllowed(module, arguments);
  if (plan.costly.contains(code) || plan.costly.size() > kMaxOverruns ||
      plan.steps > session.limits().steps / 5)
    return false;
  const int64_t limit = plan.steps + allowed;
  const Scoped inside(session.is_in_import, true);
  const Scoped bounded(session.step_limit, std::min(session.step_limit, limit));
  State before = c.state;
  task();
  if (plan.steps <= limit) return true;
  // What was cut short has been cached, so this attempt is lost.
  plan.costly.insert(code);
  session.plan_revised = true;
  c.state = std::move(before);
  return false;
}

}  // namespace gnomon::infer
