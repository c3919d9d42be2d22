// Products of real matrices on AVX-512, where OpenBLAS is slow: with a vector or a few rows, and
// at the sizes where to copy both operands, as it does, takes a third of the time.

#ifndef GNOMON_RUNTIME_TILED_PRODUCT_H_
#define GNOMON_RUNTIME_TILED_PRODUCT_H_

#include <cstdint>

#include "gnomon/runtime/blas.h"

namespace gnomon::runtime {

// Up to this many multiplications, OpenBLAS copies nothing either.
inline constexpr int64_t kMaxSmallProduct = 1'000'000;
inline constexpr int64_t kTileScratchBytes = 256 << 10;

// Whether `MultiplyInTiles` takes this dtype on this processor.
bool HasTiles(DType dtype);
// Whether the sizes too suit `MultiplyInTiles`. The operands are as BLAS takes them.
bool SuitsTiles(DType dtype, const Matrix& a, const Matrix& b, const Matrix& c);
// `c = a @ b`. Only a product that is not small needs the scratch space.
void MultiplyInTiles(DType dtype, const Matrix& a, const Matrix& b, const Matrix& c, void* scratch);

}  // namespace gnomon::runtime

#endif  // GNOMON_RUNTIME_TILED_PRODUCT_H_
