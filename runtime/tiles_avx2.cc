#define GNOMON_TILES_TARGET target("arch=x86-64-v3")
#include "gnomon/runtime/tiles.h"

namespace gnomon::runtime {
namespace {

// A tile is 12 of the 16 registers.
struct Avx2 {
  static constexpr int kVectorBytes = 32;
  static constexpr int kTileVectors = 2;
  static constexpr int kUnrolledDepth = 1;
  static constexpr bool kHasMaskRegisters = false;
};

// OpenBLAS always copies here, which pays only if every side is long, or a narrow product has to
// walk down columns.
bool BeatsBlas(const Matrix& a, const Matrix& b) {
  constexpr int64_t kMaxShortSide = 128;
  constexpr int64_t kMinWidth = 64;
  if (a.rows == 1 && b.row_stride == 1) return true;
  if (a.rows == 1 || (a.column_stride != 1 && b.columns < kMinWidth)) return false;
  return std::min({a.rows, a.columns, b.columns}) <= kMaxShortSide;
}

}  // namespace

constexpr TiledProduct kAvx2Product = {
    .is_supported = [] { return __builtin_cpu_supports("x86-64-v3") != 0; },
    .beats_blas = BeatsBlas,
    .multiply = MultiplyInTiles<Avx2>,
};

}  // namespace gnomon::runtime
