#define GNOMON_TILES_TARGET target("arch=x86-64-v4"), min_vector_width(512)
#include "gnomon/runtime/tiles.h"

namespace gnomon::runtime {
namespace {

// A tile is 24 of the 32 registers.
struct Avx512 {
  static constexpr int kVectorBytes = 64;
  static constexpr int kTileVectors = 4;
  static constexpr int kUnrolledDepth = 2;
  static constexpr bool kHasMaskRegisters = true;
};

// OpenBLAS has kernels of its own for small products here, which copy nothing.
bool BeatsBlas(const Matrix& a, const Matrix& b) {
  constexpr int64_t kMinColumns = 32;
  constexpr int64_t kMaxSmallRows = 24;
  if (a.rows == 1 || b.columns == 1) return true;
  if (b.columns < kMinColumns) return false;
  const bool has_rows = a.column_stride == 1 && b.column_stride == 1;
  return !TiledProduct::IsSmall(a, b) ||
         (has_rows && a.rows <= kMaxSmallRows && a.columns >= kMinColumns);
}

}  // namespace

constexpr TiledProduct kAvx512Product = {
    .is_supported = [] { return __builtin_cpu_supports("x86-64-v4") != 0; },
    .beats_blas = BeatsBlas,
    .multiply = MultiplyInTiles<Avx512>,
};

}  // namespace gnomon::runtime
