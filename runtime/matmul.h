#ifndef GNOMON_RUNTIME_MATMUL_H_
#define GNOMON_RUNTIME_MATMUL_H_

#include <cstdint>
#include <span>

#include "gnomon/core/dtype.h"
#include "gnomon/runtime/blas.h"
#include "gnomon/runtime/heap.h"
#include "gnomon/runtime/thread_pool.h"

namespace gnomon::runtime {

// A stack of matrices. Its strides, one for each axis, count elements and may be anything.
struct StridedOperand {
  void* data;
  std::span<const int64_t> strides;
};

// `result = a @ b`, for a dtype that BLAS supports.
struct Product {
  DType dtype;
  std::span<const int64_t> sizes;  // Of the result, which is dense.
  int64_t inner;                   // The size that is summed over.
  StridedOperand a;
  StridedOperand b;
  void* result;
  // Takes subnormal numbers for zero, since each costs as much as a hundred others.
  bool flushes = false;
};

// Shares a large product among the threads. False if an operand needs a copy that BLAS can read,
// and there is no memory for it.
bool MatMul(const Product& product, const Blas& blas, ThreadPool& pool, Heap& heap);

}  // namespace gnomon::runtime

#endif  // GNOMON_RUNTIME_MATMUL_H_
