#include "gnomon/runtime/tiled_product.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#pragma clang attribute push(__attribute__((target("arch=x86-64-v4"), min_vector_width(512))), \
                             apply_to = function)

namespace gnomon::runtime {
namespace {

// A tile of the result is 24 of the 32 registers. A panel of `b` is as wide as a tile, and so deep
// that it fills the first cache. The blocks of `a` and `c` that go with it stay in the second.
constexpr int kTileRows = 6;
constexpr int kTileVectors = 4;
constexpr int64_t kPanelDepth = 128;
constexpr int64_t kBlockRows = 32 * kTileRows;
constexpr int64_t kBlockColumns = 512;

bool IsSmall(const Matrix& a, const Matrix& c) {
  return c.rows * c.columns <= kMaxSmallProduct / a.columns;
}

template <typename T>
class Tiles {
 public:
  static void Multiply(const Matrix& a, const Matrix& b, const Matrix& c, void* scratch) {
    if (c.columns == 1) return MultiplyColumn(a, b, c);
    if (c.rows == 1) return MultiplyColumn(b.Transposed(), a.Transposed(), c.Transposed());
    if (IsSmall(a, c)) return MultiplyBlock(a, b, c, /*adds=*/false, /*panel=*/nullptr);
    const int64_t rows = EvenPart(c.rows, kBlockRows);
    const int64_t depth = EvenPart(a.columns, kPanelDepth);
    for (int64_t j = 0; j < c.columns; j += kBlockColumns) {
      for (int64_t i = 0; i < c.rows; i += rows) {
        for (int64_t k = 0; k < a.columns; k += depth) {
          MultiplyBlock(Part(a, i, k, rows, depth), Part(b, k, j, depth, kBlockColumns),
                        Part(c, i, j, rows, kBlockColumns), /*adds=*/k > 0,
                        static_cast<T*>(scratch));
        }
      }
    }
  }

 private:
  static constexpr int kLanes = 64 / sizeof(T);
  static constexpr int kPanelWidth = kTileVectors * kLanes;
  using Vector [[clang::ext_vector_type(kLanes), gnu::aligned(sizeof(T))]] = T;
  using Mask [[clang::ext_vector_type(kLanes)]] = bool;

  static T* At(const Matrix& m, int64_t i, int64_t j) {
    return static_cast<T*>(m.data) + i * m.row_stride + j * m.column_stride;
  }
  static Matrix Part(const Matrix& m, int64_t i, int64_t j, int64_t rows, int64_t columns) {
    return {At(m, i, j), std::min(rows, m.rows - i), std::min(columns, m.columns - j), m.row_stride,
            m.column_stride};
  }
  static int64_t CountOf(int64_t extent, int64_t size) { return (extent + size - 1) / size; }
  // The size of the fewest equal parts that are no larger than `most`.
  static int64_t EvenPart(int64_t extent, int64_t most) {
    return CountOf(extent, CountOf(extent, most));
  }

  // These two touch the first `count` elements, or a whole vector if there are more.
  static Mask MaskOf(int64_t count) {
    using Bits = std::conditional_t<kLanes == 16, uint16_t, uint8_t>;
    return __builtin_bit_cast(Mask, static_cast<Bits>((1 << std::min<int64_t>(count, kLanes)) - 1));
  }
  static Vector Load(const T* from, int64_t count = kLanes) {
    return __builtin_masked_load(MaskOf(count), from, Vector(0));
  }
  static void Store(Vector x, T* to, int64_t count = kLanes) {
    __builtin_masked_store(MaskOf(count), x, to);
  }
  static Vector AddProduct(Vector sum, Vector x, Vector y) {
    return __builtin_elementwise_fma(x, y, sum);
  }

  // The rows of `b` and `c` are contiguous, and end within the last vector.
  template <int kRows, int kVectors>
  static void MultiplyTile(const Matrix& a, const Matrix& b, const Matrix& c, bool adds) {
    const auto count = [&](int v) { return v + 1 < kVectors ? kLanes : c.columns - v * kLanes; };
    Vector sums[kRows][kVectors] = {};
    const T* left[kRows];
#pragma unroll
    for (int i = 0; i < kRows; ++i) {
      left[i] = At(a, i, 0);
      // Unless the compiler is kept from relating the rows, it steps from each to the next.
      asm("" : "+r"(left[i]));
#pragma unroll
      for (int v = 0; v < kVectors; ++v) __builtin_prefetch(At(c, i, 0) + v * kLanes, 1);
    }
    const T* right = At(b, 0, 0);
#pragma unroll 2
    for (int64_t k = 0; k < a.columns; ++k, right += b.row_stride) {
#pragma unroll
      for (int i = 0; i < kRows; ++i) {
#pragma unroll
        for (int v = 0; v < kVectors; ++v) {
          sums[i][v] = AddProduct(sums[i][v], left[i][k * a.column_stride],
                                  Load(right + v * kLanes, count(v)));
        }
      }
    }
    const Matrix result = c;  // A copy, which no store can change.
#pragma unroll
    for (int i = 0; i < kRows; ++i) {
#pragma unroll
      for (int v = 0; v < kVectors; ++v) {
        T* to = At(result, i, 0) + v * kLanes;
        const int64_t live = v + 1 < kVectors ? kLanes : result.columns - v * kLanes;
        Store(sums[i][v] + Load(to, adds ? live : 0), to, live);
      }
    }
  }

  static void MultiplyAnyTile(const Matrix& a, const Matrix& b, const Matrix& c, bool adds) {
    static constexpr auto kTiles = []<int... kI>(std::integer_sequence<int, kI...>) {
      return std::array{&MultiplyTile<kI / kTileVectors + 1, kI % kTileVectors + 1>...};
    }(std::make_integer_sequence<int, kTileRows * kTileVectors>());
    kTiles[(c.rows - 1) * kTileVectors + (c.columns - 1) / kLanes](a, b, c, adds);
  }

  // The lanes of one half of each vector, in turn.
  template <int kFirst, int... kI>
  static Vector Interleave(Vector x, Vector y, std::integer_sequence<int, kI...>) {
    return __builtin_shufflevector(x, y, (kFirst + kI / 2 + kI % 2 * kLanes)...);
  }

  // Copies a square of at most a vector each way, whose columns are contiguous, to whole rows.
  static void Transpose(const Matrix& from, T* to) {
    constexpr auto kAll = std::make_integer_sequence<int, kLanes>();
    std::array<Vector, kLanes> rows;
#pragma unroll
    for (int j = 0; j < kLanes; ++j)
      rows[j] = Load(At(from, 0, j), j < from.columns ? from.rows : 0);
#pragma unroll
    for (int round = 1; round < kLanes; round *= 2) {
      const std::array<Vector, kLanes> old = rows;
#pragma unroll
      for (int i = 0; i < kLanes / 2; ++i) {
        rows[2 * i] = Interleave<0>(old[i], old[i + kLanes / 2], kAll);
        rows[2 * i + 1] = Interleave<kLanes / 2>(old[i], old[i + kLanes / 2], kAll);
      }
    }
#pragma unroll
    for (int i = 0; i < kLanes; ++i) Store(rows[i], to + i * kPanelWidth);
  }

  static Matrix PackPanel(const Matrix& b, T* to) {
    const bool has_rows = b.column_stride == 1;
    for (int64_t k = 0; k < b.rows; k += has_rows ? 1 : kLanes) {
      for (int64_t j = 0; j < b.columns; j += kLanes) {
        if (has_rows) {
          Store(Load(At(b, k, j), b.columns - j), to + k * kPanelWidth + j);
        } else {
          Transpose(Part(b, k, j, kLanes, kLanes), to + k * kPanelWidth + j);
        }
      }
    }
    return {to, b.rows, b.columns, kPanelWidth, 1};
  }

  // No tile is much shorter than the others, since a short one is slow.
  static int64_t FirstRowOf(int64_t tile, int64_t tiles, int64_t rows) {
    return static_cast<int32_t>(rows * tile) / static_cast<int32_t>(tiles);
  }

  // Without room for a panel, the rows of both operands are contiguous and are read in place.
  static void MultiplyBlock(Matrix a, Matrix b, Matrix c, bool adds, T* panel) {
    static_assert(kPanelDepth * (kPanelWidth + kBlockRows) * sizeof(T) <= kTileScratchBytes);
    T* strips = panel == nullptr ? nullptr : panel + kPanelDepth * kPanelWidth;
    const int64_t tiles = CountOf(c.rows, kTileRows);
    // A column of `a` would take a line of the cache for a few elements, once for each panel.
    const bool packs_a = a.column_stride != 1 && c.columns > kPanelWidth;
    std::array<int64_t, kBlockRows / kTileRows + 1> starts;
    for (int64_t tile = 0; tile <= tiles; ++tile) starts[tile] = FirstRowOf(tile, tiles, c.rows);
    for (int64_t k = 0; packs_a && k < a.columns; ++k) {
      for (int64_t tile = 0; tile < tiles; ++tile) {
        Store(Load(At(a, starts[tile], k), starts[tile + 1] - starts[tile]),
              strips + (tile * a.columns + k) * kTileRows, kTileRows);
      }
    }
    for (int64_t j = 0; j < c.columns; j += kPanelWidth) {
      Matrix right = Part(b, 0, j, b.rows, kPanelWidth);
      if (panel != nullptr) right = PackPanel(right, panel);
      for (int64_t tile = 0; tile < tiles; ++tile) {
        const int64_t rows = starts[tile + 1] - starts[tile];
        const Matrix left =
            packs_a ? Matrix{strips + tile * a.columns * kTileRows, rows, a.columns, 1, kTileRows}
                    : Part(a, starts[tile], 0, rows, a.columns);
        // Each tile fetches its share of the next panel.
        for (int64_t k = tile; panel != nullptr && b.column_stride == 1 && k < b.rows; k += tiles) {
          for (int v = kTileVectors; v < 2 * kTileVectors; ++v) {
            __builtin_prefetch(At(b, k, j) + v * kLanes, 0, 2);
          }
        }
        MultiplyAnyTile(left, right, Part(c, starts[tile], j, rows, kPanelWidth), adds);
      }
    }
  }

  // Sums the lanes of each vector, into a lane of one.
  static Vector Totals(std::array<Vector, kLanes>& sums) {
    constexpr auto kAll = std::make_integer_sequence<int, kLanes>();
#pragma unroll
    for (int half = kLanes / 2; half > 0; half /= 2) {
#pragma unroll
      for (int i = 0; i < half; ++i) {
        sums[i] = Interleave<0>(sums[i], sums[i + half], kAll) +
                  Interleave<kLanes / 2>(sums[i], sums[i + half], kAll);
      }
    }
    return sums[0];
  }

  // `x` and `y` are contiguous.
  static void MultiplyColumn(Matrix a, Matrix x, Matrix y) {
    if (a.column_stride != 1) return AddColumns(a, x, y);
    for (int64_t first = 0; first < a.rows; first += kLanes) {
      std::array<Vector, kLanes> sums = {};
      std::array<const T*, kLanes> rows;
#pragma unroll
      for (int i = 0; i < kLanes; ++i) rows[i] = At(a, std::min(first + i, a.rows - 1), 0);
      for (int64_t k = 0; k < a.columns; k += kLanes) {
        const Vector factor = Load(static_cast<T*>(x.data) + k, a.columns - k);
#pragma unroll
        for (int i = 0; i < kLanes; ++i) {
          sums[i] = AddProduct(sums[i], Load(rows[i] + k, a.columns - k), factor);
        }
      }
      Store(Totals(sums), static_cast<T*>(y.data) + first, a.rows - first);
    }
  }

  // A few columns at a time, so that a large matrix is read nearly in order.
  static void AddColumns(const Matrix& a, const Matrix& x, const Matrix& y) {
    const int64_t depth = a.rows <= kPanelWidth ? a.columns : kLanes;
    const Matrix row = {y.data, 1, y.rows, y.rows, 1};
    for (int64_t k = 0; k < a.columns; k += depth) {
      for (int64_t j = 0; j < a.rows; j += kPanelWidth) {
        MultiplyAnyTile(Part(x.Transposed(), 0, k, 1, depth),
                        Part(a.Transposed(), k, j, depth, kPanelWidth),
                        Part(row, 0, j, 1, kPanelWidth), /*adds=*/k > 0);
      }
    }
  }
};

}  // namespace

void MultiplyInTiles(DType dtype, const Matrix& a, const Matrix& b, const Matrix& c,
                     void* scratch) {
  (dtype == kF32 ? Tiles<float>::Multiply : Tiles<double>::Multiply)(a, b, c, scratch);
}

}  // namespace gnomon::runtime

#pragma clang attribute pop

namespace gnomon::runtime {

bool HasTiles(DType dtype) {
  return __builtin_cpu_supports("x86-64-v4") && (dtype == kF32 || dtype == kF64);
}

bool SuitsTiles(DType dtype, const Matrix& a, const Matrix& b, const Matrix& c) {
  constexpr int64_t kMinColumns = 32;
  constexpr int64_t kMaxSmallRows = 4 * kTileRows;
  if (!HasTiles(dtype) || a.columns < 2 || (c.rows == 1 && c.columns == 1)) return false;
  if (c.columns == 1) return b.row_stride == 1 && c.row_stride == 1;
  if (c.rows == 1) return a.column_stride == 1;
  if (c.columns < kMinColumns) return false;
  const bool has_rows = a.column_stride == 1 && b.column_stride == 1;
  return !IsSmall(a, c) || (has_rows && c.rows <= kMaxSmallRows && a.columns >= kMinColumns);
}

}  // namespace gnomon::runtime
