#include "gnomon/runtime/tiled_product.h"

namespace gnomon::runtime {

const TiledProduct* TiledProduct::For(DType dtype) {
  if (dtype != kF32 && dtype != kF64) return nullptr;
  for (const TiledProduct* product : {&kAvx512Product, &kAvx2Product}) {
    if (product->is_supported()) return product;
  }
  return nullptr;
}

bool TiledProduct::Suits(const Matrix& a, const Matrix& b, const Matrix& c) const {
  if (a.columns < 2 || (c.rows == 1 && c.columns == 1)) return false;
  if (c.columns == 1 && (b.row_stride != 1 || c.row_stride != 1)) return false;
  if (c.rows == 1 && a.column_stride != 1) return false;
  return beats_blas(a, b);
}

}  // namespace gnomon::runtime
