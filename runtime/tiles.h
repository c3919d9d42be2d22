// `TiledProduct::multiply` for any width of vector. The one file that includes this for an
// instruction set first defines `GNOMON_TILES_TARGET` as the attributes that select it.

#ifndef GNOMON_RUNTIME_TILES_H_
#define GNOMON_RUNTIME_TILES_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "gnomon/runtime/tiled_product.h"

#pragma clang attribute push(__attribute__((GNOMON_TILES_TARGET)), apply_to = function)

namespace gnomon::runtime {

// A tile of the result stays in registers. A panel of `b` is as wide as a tile, and so deep that it
// stays in the first cache. The blocks of `a` and `c` that go with it stay in the second.
template <typename Isa, typename T>
class Tiles {
 public:
  static void Multiply(const Matrix& a, const Matrix& b, const Matrix& c, void* scratch) {
    if (c.columns == 1) return MultiplyColumn(a, b, c);
    if (c.rows == 1) return MultiplyColumn(b.Transposed(), a.Transposed(), c.Transposed());
    T* panel = TiledProduct::NeedsScratch(a, b) ? static_cast<T*>(scratch) : nullptr;
    if (panel == nullptr && c.rows <= kBlockRows && a.columns <= kMaxTerms)
      return MultiplyBlock(a, b, c, /*adds=*/false, panel);
    const int64_t rows = EvenPart(c.rows, kBlockRows);
    const int64_t depth = EvenPart(a.columns, kPanelDepth);
    for (int64_t j = 0; j < c.columns; j += kBlockColumns) {
      for (int64_t i = 0; i < c.rows; i += rows) {
        for (int64_t k = 0; k < a.columns; k += depth) {
          MultiplyBlock(Part(a, i, k, rows, depth), Part(b, k, j, depth, kBlockColumns),
                        Part(c, i, j, rows, kBlockColumns), /*adds=*/k > 0, panel);
        }
      }
    }
  }

 private:
  static constexpr int kLanes = Isa::kVectorBytes / sizeof(T);
  static constexpr int kTileRows = 6;
  static constexpr int kTileVectors = Isa::kTileVectors;
  static constexpr int64_t kPanelDepth = 128;
  static constexpr int64_t kBlockRows = 32 * kTileRows;
  static constexpr int64_t kBlockColumns = 512;
  // A lane adds up no more in a row, or rounding errors would grow beyond BLAS's.
  static constexpr int64_t kMaxTerms = 512;
  static constexpr int kPanelWidth = kTileVectors * kLanes;
  using Vector [[clang::ext_vector_type(kLanes), gnu::aligned(sizeof(T))]] = T;
  using Mask [[clang::ext_vector_type(kLanes)]] = bool;
  using Square = std::array<Vector, kLanes>;
  static constexpr auto kAllLanes = std::make_integer_sequence<int, kLanes>();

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
    const int64_t live = std::min<int64_t>(count, kLanes);
    if constexpr (Isa::kHasMaskRegisters) {
      using Bits = std::conditional_t<kLanes == 16, uint16_t, uint8_t>;
      return __builtin_bit_cast(Mask, static_cast<Bits>((1 << live) - 1));
    } else {
      Vector lanes;
      for (int i = 0; i < kLanes; ++i) lanes[i] = i;
      return __builtin_convertvector(lanes < static_cast<T>(live), Mask);
    }
  }
  static Vector Load(const T* from, int64_t count = kLanes) {
    if (!Isa::kHasMaskRegisters && count >= kLanes) return *reinterpret_cast<const Vector*>(from);
    return __builtin_masked_load(MaskOf(count), from, Vector(0));
  }
  static void Store(Vector x, T* to, int64_t count = kLanes) {
    if constexpr (Isa::kHasMaskRegisters) {
      __builtin_masked_store(MaskOf(count), x, to);
    } else if (count >= kLanes) {
      *reinterpret_cast<Vector*>(to) = x;
    } else {
      // The masked store of AVX2 is microcoded on AMD's processors.
#pragma unroll
      for (int i = 0; i < kLanes - 1; ++i) {
        if (i < count) to[i] = x[i];
      }
    }
  }
  static Vector AddProduct(Vector sum, Vector x, Vector y) {
    return __builtin_elementwise_fma(x, y, sum);
  }

  // The rows of `b` and `c` are contiguous, and end within the last vector, or else with it.
  template <int kRows, int kVectors, bool kIsWhole>
  static void MultiplyTile(const Matrix& a, const Matrix& b, const Matrix& c, bool adds) {
    const int64_t last = kIsWhole ? kLanes : c.columns - (kVectors - 1) * kLanes;
    if (!Isa::kHasMaskRegisters && !kIsWhole) __builtin_assume(last < kLanes);
    const auto count = [&](int v) { return v + 1 < kVectors ? kLanes : last; };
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
#pragma unroll Isa::kUnrolledDepth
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
        if (adds) sums[i][v] += Load(to, count(v));
        Store(sums[i][v], to, count(v));
      }
    }
  }

  template <bool kIsWhole = false>
  static void MultiplyAnyTile(const Matrix& a, const Matrix& b, const Matrix& c, bool adds) {
    if constexpr (!Isa::kHasMaskRegisters && !kIsWhole) {
      if (c.columns % kLanes == 0) return MultiplyAnyTile</*kIsWhole=*/true>(a, b, c, adds);
    }
    static constexpr auto kTiles = []<int... kI>(std::integer_sequence<int, kI...>) {
      return std::array{&MultiplyTile<kI / kTileVectors + 1, kI % kTileVectors + 1, kIsWhole>...};
    }(std::make_integer_sequence<int, kTileRows * kTileVectors>());
    kTiles[(c.rows - 1) * kTileVectors + (c.columns - 1) / kLanes](a, b, c, adds);
  }

  // Exchanges the odd runs of `kRun` lanes in `x` with the even ones in `y`.
  template <int kRun, int... kI>
  static void Exchange(Vector& x, Vector& y, std::integer_sequence<int, kI...>) {
    const Vector even = __builtin_shufflevector(x, y, (kI & kRun ? kI - kRun + kLanes : kI)...);
    y = __builtin_shufflevector(x, y, (kI & kRun ? kI + kLanes : kI + kRun)...);
    x = even;
  }

  template <int kRun = kLanes / 2>
  static void Transpose(Square& rows) {
#pragma unroll
    for (int i = 0; i < kLanes; ++i) {
      if ((i & kRun) == 0) Exchange<kRun>(rows[i], rows[i + kRun], kAllLanes);
    }
    if constexpr (kRun > 1) Transpose<kRun / 2>(rows);
  }

  // Copies at most a vector each way, whose columns are contiguous, to whole rows.
  static void PackSquare(const Matrix& from, T* to) {
    Square rows;
    if (!Isa::kHasMaskRegisters && from.rows == kLanes && from.columns == kLanes) {
#pragma unroll
      for (int j = 0; j < kLanes; ++j) rows[j] = Load(At(from, 0, j));
    } else {
#pragma unroll
      for (int j = 0; j < kLanes; ++j)
        rows[j] = Load(At(from, 0, j), j < from.columns ? from.rows : 0);
    }
    Transpose(rows);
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
          PackSquare(Part(b, k, j, kLanes, kLanes), to + k * kPanelWidth + j);
        }
      }
    }
    return {to, b.rows, b.columns, kPanelWidth, 1};
  }

  // No tile is much shorter than the others, since a short one is slow.
  static int64_t FirstRowOf(int64_t tile, int64_t tiles, int64_t rows) {
    return static_cast<int32_t>(rows * tile) / static_cast<int32_t>(tiles);
  }

  // Without room for a panel, the rows of `b` are contiguous, and both operands are read in place.
  static void MultiplyBlock(Matrix a, Matrix b, Matrix c, bool adds, T* panel) {
    static_assert(kPanelDepth * (kPanelWidth + kBlockRows) * sizeof(T) <=
                  TiledProduct::kScratchBytes);
    T* strips = panel == nullptr ? nullptr : panel + kPanelDepth * kPanelWidth;
    const int64_t tiles = CountOf(c.rows, kTileRows);
    // A column of `a` would take a line of the cache for a few elements, once for each panel.
    const bool packs_a = panel != nullptr && a.column_stride != 1 && c.columns > kPanelWidth;
    std::array<int64_t, kBlockRows / kTileRows + 1> starts;
    for (int64_t tile = 0; tile <= tiles; ++tile) starts[tile] = FirstRowOf(tile, tiles, c.rows);
    for (int64_t k = 0; packs_a && k < a.columns; ++k) {
      for (int64_t tile = 0; tile < tiles; ++tile) {
        T* strip = strips + (tile * a.columns + k) * kTileRows;
        for (int i = 0; i < kTileRows; i += kLanes) {
          Store(Load(At(a, starts[tile] + i, k), starts[tile + 1] - starts[tile] - i), strip + i,
                kTileRows - i);
        }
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
        // Each tile fetches its share of the next panel. The end of a vector may be in a new line
        // of the cache when its start is not.
        for (int64_t k = tile; panel != nullptr && b.column_stride == 1 && k < b.rows; k += tiles) {
          for (int v = kTileVectors; v < 2 * kTileVectors; ++v) {
            __builtin_prefetch(At(b, k, j) + (v + 1) * kLanes - 1, 0, 2);
          }
        }
        MultiplyAnyTile(left, right, Part(c, starts[tile], j, rows, kPanelWidth), adds);
      }
    }
  }

  // Sums the lanes of each vector, into a lane of one.
  template <int kRun = kLanes / 2>
  static Vector Totals(Square& sums) {
#pragma unroll
    for (int i = 0; i < kRun; ++i) {
      Exchange<kRun>(sums[i], sums[i + kRun], kAllLanes);
      sums[i] += sums[i + kRun];
    }
    if constexpr (kRun > 1) return Totals<kRun / 2>(sums);
    return sums[0];
  }

  // `x` and `y` are contiguous.
  static void MultiplyColumn(Matrix a, Matrix x, Matrix y) {
    if (a.column_stride != 1) return AddColumns(a, x, y);
    for (int64_t first = 0; first < a.rows; first += kLanes) {
      std::array<const T*, kLanes> rows;
#pragma unroll
      for (int i = 0; i < kLanes; ++i) rows[i] = At(a, std::min(first + i, a.rows - 1), 0);
      Vector totals = 0;
      for (int64_t k = 0; k < a.columns;) {
        Square sums = {};
        for (const int64_t end = std::min(k + kMaxTerms * kLanes, a.columns); k < end;
             k += kLanes) {
          const Vector factor = Load(static_cast<T*>(x.data) + k, end - k);
#pragma unroll
          for (int i = 0; i < kLanes; ++i) {
            sums[i] = AddProduct(sums[i], Load(rows[i] + k, end - k), factor);
          }
        }
        totals += Totals(sums);
      }
      Store(totals, static_cast<T*>(y.data) + first, a.rows - first);
    }
  }

  // A few columns at a time, so that a large matrix is read nearly in order.
  static void AddColumns(const Matrix& a, const Matrix& x, const Matrix& y) {
    const int64_t depth = a.rows <= kPanelWidth ? kMaxTerms : kLanes;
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

template <typename Isa>
void MultiplyInTiles(DType dtype, const Matrix& a, const Matrix& b, const Matrix& c,
                     void* scratch) {
  (dtype == kF32 ? Tiles<Isa, float>::Multiply : Tiles<Isa, double>::Multiply)(a, b, c, scratch);
}

}  // namespace gnomon::runtime

#pragma clang attribute pop

#endif  // GNOMON_RUNTIME_TILES_H_
