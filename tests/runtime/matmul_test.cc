#include "gnomon/runtime/matmul.h"

#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gnomon/core/element.h"
#include "gnomon/runtime/tiled_product.h"
#include "gtest/gtest.h"

namespace gnomon::runtime {
namespace {

// Small integers, whose products are exact, between rows or columns of NaN that must not be read.
template <typename T>
struct Operand {
  Operand(int64_t rows, int64_t columns, bool transposed, std::mt19937& random)
      : strides(transposed ? std::vector<int64_t>{1, rows + 3}
                           : std::vector<int64_t>{columns + 3, 1}),
        elements((rows + 3) * (columns + 3), std::numeric_limits<T>::quiet_NaN()) {
    for (int64_t i = 0; i < rows; ++i) {
      for (int64_t j = 0; j < columns; ++j) At(i, j) = static_cast<int>(random() % 7) - 3;
    }
  }
  T& At(int64_t i, int64_t j) { return elements[i * strides[0] + j * strides[1]]; }

  std::vector<int64_t> strides;
  std::vector<T> elements;
};

template <typename T>
class MatMulTest : public testing::Test {
 protected:
  std::vector<T> Multiply(Operand<T>& a, Operand<T>& b, std::vector<int64_t> sizes, int64_t inner,
                          bool flushes = false) {
    std::vector<T> result(sizes[0] * sizes[1], std::numeric_limits<T>::quiet_NaN());
    const Product product = {
        sizeof(T) == 4 ? kF32 : kF64,   sizes,         inner,  {a.elements.data(), a.strides},
        {b.elements.data(), b.strides}, result.data(), flushes};
    EXPECT_TRUE(MatMul(product, *Blas::Load().value(), pool_, heap_));
    EXPECT_EQ(heap_.live_blocks(), 0);
    return result;
  }

  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  ThreadPool pool_{2};
  Heap heap_;
};

using Reals = testing::Types<float, double>;
TYPED_TEST_SUITE(MatMulTest, Reals);

template <typename T>
std::vector<T> ProductOf(Operand<T>& a, Operand<T>& b, int64_t m, int64_t n, int64_t k) {
  std::vector<T> product(m * n);
  for (int64_t at = 0; at < m * n; ++at) {
    for (int64_t p = 0; p < k; ++p) product[at] += a.At(at / n, p) * b.At(p, at % n);
  }
  return product;
}

TYPED_TEST(MatMulTest, IsExactAtTheEdgesOfTilesPanelsAndBlocks) {
  constexpr int64_t kSizes[][3] = {{1, 70, 33},    {70, 1, 33},    {3, 1, 200},    {130, 1, 45},
                                   {1, 9, 2},      {17, 5, 9},     {23, 70, 140},  {131, 97, 261},
                                   {7, 1100, 301}, {401, 33, 170}, {200, 530, 23}, {2, 2100, 500},
                                   {401, 70, 9},   {30, 610, 450}};
  for (const auto [m, n, k] : kSizes) {
    for (const int layout : {0, 1, 2, 3}) {
      Operand<TypeParam> a(m, k, layout & 1, this->random_);
      Operand<TypeParam> b(k, n, layout & 2, this->random_);
      ASSERT_TRUE(this->Multiply(a, b, {m, n}, k) == ProductOf(a, b, m, n, k))
          << absl::StrCat(m, " x ", k, " x ", n, " in layout ", layout);
    }
  }
}

// Also those that this processor would not choose, and sizes that are left to BLAS.
TYPED_TEST(MatMulTest, EveryInstructionSetIsExact) {
  std::vector<char> scratch(TiledProduct::kScratchBytes);
  for (const TiledProduct* tiles : {&kAvx2Product, &kAvx512Product}) {
    for (int trial = 0; tiles->is_supported() && trial < 400; ++trial) {
      const auto draw = [&](int side) -> int64_t {
        return 2 + this->random_() % (trial % 8 == side ? 300 : 36);
      };
      const auto [m, n, k] = std::array{draw(0), draw(1), draw(2)};
      Operand<TypeParam> a(m, k, this->random_() % 2, this->random_);
      Operand<TypeParam> b(k, n, this->random_() % 2, this->random_);
      std::vector<TypeParam> c(m * n, std::numeric_limits<TypeParam>::quiet_NaN());
      tiles->multiply(DTypeOf<TypeParam>(), {a.elements.data(), m, k, a.strides[0], a.strides[1]},
                      {b.elements.data(), k, n, b.strides[0], b.strides[1]}, {c.data(), m, n, n, 1},
                      scratch.data());
      ASSERT_TRUE(c == ProductOf(a, b, m, n, k)) << absl::StrCat(m, " x ", k, " x ", n);
    }
  }
}

// Added up one by one in single precision, these would be off by a thousandth.
TYPED_TEST(MatMulTest, ALongSumIsTakenInParts) {
  for (const auto [n, k] : {std::pair(1, 1'500'000), {2, 200'000}}) {
    Operand<TypeParam> a(2, k, false, this->random_);
    Operand<TypeParam> b(k, n, /*transposed=*/n == 1, this->random_);
    a.elements.assign(a.elements.size(), 0.1);
    b.elements.assign(b.elements.size(), 1);
    for (const double sum : this->Multiply(a, b, {2, n}, k)) EXPECT_NEAR(sum / k, 0.1, 1e-5) << n;
  }
}

TYPED_TEST(MatMulTest, FlushesSubnormalsOnlyOnRequest) {
  constexpr TypeParam kTiny = std::numeric_limits<TypeParam>::denorm_min();
  Operand<TypeParam> a(8, 8, false, this->random_);
  Operand<TypeParam> b = a;
  a.elements.assign(a.elements.size(), kTiny);
  b.elements.assign(b.elements.size(), 1);
  EXPECT_THAT(this->Multiply(a, b, {8, 8}, 8, /*flushes=*/true), testing::Each(0));
  EXPECT_THAT(this->Multiply(a, b, {8, 8}, 8), testing::Each(8 * kTiny));
}

}  // namespace
}  // namespace gnomon::runtime
