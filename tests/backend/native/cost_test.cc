// What fuses, what is stored and what is overwritten in place, told by counting.

#include <cstdint>
#include <variant>

#include "gtest/gtest.h"
#include "tests/backend/native/harness.h"

namespace gnomon::native {
namespace {

using ir::AxisMap;
using ir::Builder;
using ir::ValueId;
using enum ir::Formula;
using Kind = ir::Reduction::Kind;

class Cost : public testing::Test {
 protected:
  // The allocations beyond the header of the argument.
  static int64_t Allocations(const Lowered& lowered, int64_t size) {
    return lowered.ExpectSameAsReference({Int(size), Sample(kF64, {size})}, 64).allocations - 1;
  }

  Graph graph_;
  const Builder& b_ = graph_.builder();
  const Dim n_ = graph_.Size();
  const ValueId x_ = graph_.Input(kF64, {n_});
};

TEST_F(Cost, ProducersFuseIntoAReduction) {
  const ValueId rows = b_.View(x_, {{n_, n_}, {{0, 0, 1}}});
  const ValueId gaps = b_.Map(kSubtract, {rows, b_.Broadcast(x_, {n_, n_})});
  const Lowered lowered(
      graph_.Return({b_.SumAll(b_.Map(kSqrt, {b_.Map(kMultiply, {gaps, gaps})}))}));
  EXPECT_EQ(lowered.launches(), 1);
  EXPECT_EQ(Allocations(lowered, 300), 0);
}

TEST(Tables, ALargeOneIsComputedAgainForEachReader) {
  constexpr int64_t kSize = 1024;
  Graph graph;
  const Builder& b = graph.builder();
  const ValueId x = graph.Input(kF64, {kSize});
  const ValueId rows = b.View(x, {{kSize, kSize}, {{0, 0, 1}}});
  const ValueId gaps = b.Map(kSubtract, {rows, b.Broadcast(x, {kSize, kSize})});
  const ValueId distances = b.Map(kSqrt, {b.Map(kMultiply, {gaps, gaps})});
  const Lowered lowered(
      graph.Return({b.Reduce(Kind::kSum, distances, {0}), b.Reduce(Kind::kMax, distances, {1})}));
  // The header of the argument, and the two results.
  EXPECT_EQ(lowered.ExpectSameAsReference({Sample(kF64, {kSize})}, 64).allocations, 3);
}

TEST_F(Cost, TinyReductionsFuseIntoTheirConsumers) {
  const ValueId sums = b_.Reduce(Kind::kSum, b_.View(x_, {{n_, 3}, {{0, 0, 1}}}), {1});
  EXPECT_EQ(Lowered(graph_.Return({b_.Map(kExp, {sums})})).launches(), 1);
}

TEST_F(Cost, OnlyWhatIsDearToRecomputeIsStored) {
  const ValueId cheap = b_.Map(kAdd, {x_, b_.Constant(kF64, 1)});
  const ValueId dear = b_.Map(kExp, {x_});
  Ids results;
  for (const ValueId x : {cheap, dear}) {
    results.push_back(b_.SumAll(x));
    results.push_back(b_.Reduce(Kind::kMax, x, {0}));
  }
  EXPECT_EQ(Allocations(Lowered(graph_.Return(results)), 9), 1);
}

TEST_F(Cost, SiblingsShareALoopAndStoreOnlyWhatLeavesIt) {
  const ValueId dear = b_.Map(kExp, {x_});
  const Ids results = {b_.Map(kSqrt, {dear}), b_.Map(kLess, {dear, x_}), b_.SumAll(dear)};
  const Lowered lowered(graph_.Return(results));
  EXPECT_EQ(lowered.launches(), 1);
  EXPECT_EQ(Allocations(lowered, 37), 2);
}

TEST_F(Cost, EqualKernelsCompileOnce) {
  const ValueId front = b_.Map(kSin, {b_.View(x_, AxisMap::Slice({n_}, 0, 0, n_ - 1))});
  const Lowered lowered(graph_.Return({front, b_.Map(kSin, {x_})}));
  EXPECT_EQ(lowered.launches(), 2);
  EXPECT_EQ(lowered.kernels(), 1);
}

TEST_F(Cost, ViewsReachBlasWithoutACopy) {
  const ValueId wide = b_.View(b_.Reshape(x_, {FloorDiv(n_, 20), 20}),
                               {{15, FloorDiv(n_, 20)}, {{0, 1, 1}, {2, 0, 1}}});
  const ValueId tall = b_.View(wide, AxisMap::Transpose(b_.TypeOf(wide).shape(), {{1, 0}}));
  const Lowered lowered(graph_.Return({b_.MatMul(wide, tall)}));
  EXPECT_EQ(lowered.launches(), 0);
  EXPECT_EQ(Allocations(lowered, 400), 1);
}

TEST_F(Cost, WritesInALoopAreInPlace) {
  const auto body = [&](const Builder& b, const Dim& i, Ids carry) {
    const ValueId sum = b.Map(kAdd, {b.View(carry[0], At({i})), b.View(carry[0], At({i + 1}))});
    const auto write = [&](const Builder& in) { return Ids{in.Write(carry[0], At({i + 1}), sum)}; };
    const auto add = [&](const Builder& in) { return Ids{in.AddAt(carry[0], At({i}), sum)}; };
    return If(b, b.Map(kLess, {sum, b.Constant(kF64, 0)}), write, add);
  };
  const Lowered lowered(graph_.Return(Repeat(b_, n_ - 1, {x_}, body)));
  EXPECT_EQ(lowered.launches(), 0);
  EXPECT_EQ(Allocations(lowered, 500), 1);
}

TEST_F(Cost, AWriteThatReadsItsOwnWindowNeedsNoTemporary) {
  const AxisMap window = AxisMap::Slice({n_}, 0, 1, n_ - 2);
  const auto body = [&](const Builder& b, const Dim& /*i*/, Ids carry) {
    return Ids{b.Write(carry[0], window, b.Map(kNegate, {b.View(carry[0], window)}))};
  };
  EXPECT_EQ(Allocations(Lowered(graph_.Return(Repeat(b_, 7, {x_}, body))), 50), 1);
}

TEST_F(Cost, AWriteThatReadsAnotherRowNeedsNoTemporary) {
  const Dim width = FloorDiv(n_, 8);
  const auto row = [&](const Dim& i) { return AxisMap{{width}, {{i}, {0, 0, 1}}}; };
  const auto body = [&](const Builder& b, const Dim& i, Ids a) {
    return Ids{b.AddAt(a[0], row(i + 1), b.Map(kNegate, {b.View(a[0], row(i))}))};
  };
  const Lowered lowered(graph_.Return(Repeat(b_, 7, {b_.Reshape(x_, {8, width})}, body)));
  EXPECT_EQ(lowered.launches(), 1);
  EXPECT_EQ(Allocations(lowered, 80), 2);
}

TEST_F(Cost, AnOpenBroadcastHasAKernelForEitherCase) {
  const Dim m = graph_.Size();
  const ValueId y = b_.View(graph_.Input(kF64, {m}), {{n_}, {{0, 0, Min(m - 1, 1)}}});
  const Lowered lowered(graph_.Return({b_.SumAll(b_.Map(kMultiply, {x_, y}))}));
  EXPECT_EQ(lowered.kernels(), 2);
  for (const int64_t size : {1, 21}) {
    lowered.ExpectSameAsReference({Int(21), Sample(kF64, {21}), Int(size), Sample(kF64, {size})},
                                  64);
  }
}

TEST_F(Cost, AStencilTakesOnePassAndOneArrayAStep) {
  const auto part = [&](int start) { return AxisMap::Slice({n_}, 0, start, n_ - 2); };
  const auto body = [&](const Builder& b, const Dim& /*i*/, Ids u) {
    return Ids{
        b.AddAt(u[0], part(1), b.Map(kSubtract, {b.View(u[0], part(2)), b.View(u[0], part(0))}))};
  };
  const Lowered lowered(graph_.Return(Repeat(b_, 7, {x_}, body)));
  EXPECT_EQ(lowered.launches(), 1);
  EXPECT_EQ(Allocations(lowered, 50), 1 + 7);
}

TEST_F(Cost, AViewThatOutlivesAWriteIsStoredInsteadOfItsBase) {
  const auto part = [&](int start) { return AxisMap::Slice({n_}, 0, start, 2); };
  const auto swap = [&](const Builder& b, const Dim& /*i*/, Ids a) {
    const ValueId first = b.View(a[0], part(0));
    const ValueId second = b.View(a[0], part(2));
    return Ids{b.Write(b.Write(a[0], part(0), second), part(2), first)};
  };
  const Lowered lowered(graph_.Return(Repeat(b_, 3, {x_}, swap)));
  // One slab for the small temporaries, and one copy of the argument.
  EXPECT_EQ(lowered.ExpectSameAsReference({Int(5000), Sample(kF64, {5000})}).system_allocations, 2);
}

TEST_F(Cost, AListGrowsByDoubling) {
  const ValueId empty = b_.Zeros(ir::Type::List(ir::Type::Scalar(kF64)));
  const Ids list = Repeat(b_, n_, {empty}, [&](const Builder& b, const Dim& i, Ids carry) {
    return Ids{b.ListSet(carry[0], b.Int(i), b.View(x_, At({i})))};
  });
  EXPECT_LE(Allocations(Lowered(graph_.Return({b_.ListGet(list[0], b_.Int(7))})), 2000), 10);
}

TEST_F(Cost, ARepeatedCallReusesItsMemoryAndThatOfDroppedResults) {
  const ValueId dear = b_.Map(kExp, {x_});
  const Lowered lowered(graph_.Return({b_.Map(kDivide, {dear, b_.SumAll(dear)})}));
  const Leaves arguments = {Int(10'000), Sample(kF64, {10'000})};
  EXPECT_GT(lowered.ExpectSameAsReference(arguments, 1e4).system_allocations, 0);
  EXPECT_EQ(lowered.ExpectSameAsReference(arguments, 1e4).system_allocations, 0);
}

TEST_F(Cost, AReshapedArgumentIsReturnedWithoutACopy) {
  const Tensor x = Sample(kF64, {6});
  const Lowered lowered(graph_.Return({b_.Reshape(x_, {2, FloorDiv(n_, 2)})}));
  const auto result = std::get<Tensor>(lowered.native().Run(Leaves{Int(6), x}).value()[0]);
  EXPECT_EQ(result.data(), x.data());
  EXPECT_EQ(result.TypeName(), "f64[2, 3]");
}

TEST_F(Cost, ALongChainIsCutIntoKernels) {
  ValueId x = x_;
  for (int i = 0; i < 3000; ++i) x = b_.Map(kSubtract, {b_.Constant(kF64, 1), x});
  const Lowered lowered(graph_.Return({x}));
  EXPECT_LE(lowered.kernels(), 3);
  EXPECT_LT(Allocations(lowered, 5), 100);
}

}  // namespace
}  // namespace gnomon::native
