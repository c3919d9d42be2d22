// Products of real matrices where OpenBLAS is slow: with a vector or a few rows, and at the sizes
// where to copy both operands and clear the result, as it does, takes a third of the time.

#ifndef GNOMON_RUNTIME_TILED_PRODUCT_H_
#define GNOMON_RUNTIME_TILED_PRODUCT_H_

#include <cstdint>

#include "gnomon/runtime/blas.h"

namespace gnomon::runtime {

// The routine for one instruction set. All operands are as BLAS takes them.
struct TiledProduct {
  static constexpr int64_t kScratchBytes = 256 << 10;

  // The best on this processor, or null if none takes the dtype.
  static const TiledProduct* For(DType dtype);

  // Whether it has so few multiplications that a copy of an operand would not pay.
  static bool IsSmall(const Matrix& a, const Matrix& b) {
    return a.rows * b.columns <= 1'000'000 / a.columns;
  }
  // A block of the rows of `a` or the columns of `b` needs it only if the whole does.
  static bool NeedsScratch(const Matrix& a, const Matrix& b) {
    return a.rows > 1 && b.columns > 1 && !(IsSmall(a, b) && b.column_stride == 1);
  }

  bool (*is_supported)();
  // Whether it is the quicker, for a product of a kind that it takes at all.
  bool (*beats_blas)(const Matrix& a, const Matrix& b);
  // `c = a @ b`.
  void (*multiply)(DType dtype, const Matrix& a, const Matrix& b, const Matrix& c, void* scratch);

  bool Suits(const Matrix& a, const Matrix& b, const Matrix& c) const;
};

extern const TiledProduct kAvx2Product;
extern const TiledProduct kAvx512Product;

}  // namespace gnomon::runtime

#endif  // GNOMON_RUNTIME_TILED_PRODUCT_H_
