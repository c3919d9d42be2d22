#include "gnomon/backend/native/plan/schedule.h"

#include <memory>

#include "gnomon/backend/native/plan/tasks.h"
#include "gtest/gtest.h"
#include "tests/backend/native/harness.h"

namespace gnomon::native {
namespace {

using ir::ValueId;
using enum ir::Formula;

// The force on each of so many points in space, whose three coordinates share a distance.
std::shared_ptr<const ir::Program> Forces(int64_t points) {
  Graph graph;
  const ir::Builder& b = graph.builder();
  const Shape pairs = {points, points, 3};
  const ValueId x = graph.Input(kF64, {points, 3});
  const ValueId gaps =
      b.Map(kSubtract, {b.View(x, {pairs, {{0, 0, 1}, {0, 2, 1}}}), b.Broadcast(x, pairs)});
  const ValueId squares = b.Reduce(ir::Reduction::Kind::kSum, b.Map(kMultiply, {gaps, gaps}), {2});
  const ValueId distances = b.Map(kSqrt, {b.Map(kAdd, {squares, b.Constant(kF64, 1)})});
  const ValueId pulls = b.Map(kDivide, {gaps, b.View(distances, {pairs, {{0, 0, 1}, {0, 1, 1}}})});
  return graph.Return({b.Reduce(ir::Reduction::Kind::kSum, b.Map(kAbs, {pulls}), {1})});
}

TEST(Schedule, ARootThatATinyAxisSharesServesAWholeVectorOfPoints) {
  const std::shared_ptr<const ir::Program> program = Forces(1024);
  const ir::Function& function = (*program)[program->entry];
  const FusionPlan plan(function);
  const Kernel kernel = TasksOf(plan, ir::Function::kBody).back().kernel.value();
  for (const int bytes : {32, 64}) {
    const Schedule schedule = ScheduleOf(kernel, {.vector_bytes = bytes});
    ASSERT_NE(schedule.vector_axis, Schedule::kNone);
    EXPECT_EQ(kernel.axes[schedule.vector_axis].extent, 1024);
    EXPECT_EQ(schedule.lanes, 8);
  }
}

TEST(Schedule, AVectorOfTwoRegistersEndsAnywhere) {
  for (const Cpu cpu : TestedCpus()) {
    for (const int64_t points : {37, 1027}) {
      Lowered(Forces(points), {.cpu = cpu}).ExpectSameAsReference({Sample(kF64, {points, 3})}, 512);
    }
  }
}

}  // namespace
}  // namespace gnomon::native
