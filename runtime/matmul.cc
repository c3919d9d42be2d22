#include "gnomon/runtime/matmul.h"

#include <xmmintrin.h>

#include <algorithm>
#include <atomic>
#include <complex>
#include <functional>
#include <numeric>

#include "gnomon/runtime/object.h"
#include "gnomon/runtime/parallel.h"
#include "gnomon/runtime/tiled_product.h"

namespace gnomon::runtime {
namespace {

// Up to this many multiplications, a plain loop ends before BLAS has begun.
constexpr int64_t kMaxPlainProduct = 64;
// What a core gets through in a cycle, in bytes of multiplied elements, if it need not wait for
// them.
constexpr int64_t kBytesMultipliedPerCycle = 128;
constexpr int64_t kBytesLoadedPerCycle = 32;
// Blocks of the result begin at multiples of this, so that they suit BLAS's register tiles.
constexpr int64_t kBlockAlignment = 16;
// Of the blocks of one product, where there are more than threads. The work is in multiplications.
constexpr int kMaxBlocksPerThread = 4;
constexpr int64_t kMinBlockWork = 2'000'000;
constexpr int64_t kMinBlockColumns = 64;

// Until the end of its scope, and on this thread.
class Flushing {
 public:
  explicit Flushing(bool flushes) : saved_(flushes ? _mm_getcsr() : 0), flushes_(flushes) {
    constexpr unsigned kOperandsAndResults = 0x8040;
    if (flushes_) _mm_setcsr(saved_ | kOperandsAndResults);
  }
  Flushing(const Flushing&) = delete;
  Flushing& operator=(const Flushing&) = delete;
  ~Flushing() {
    if (flushes_) _mm_setcsr(saved_);
  }

 private:
  unsigned saved_;
  bool flushes_;
};

template <typename T>
class BatchedProduct {
 public:
  BatchedProduct(const Product& product, const Blas& blas)
      : product_(product),
        blas_(blas),
        batch_(product.sizes.first(product.sizes.size() - 2)),
        count_(std::accumulate(batch_.begin(), batch_.end(), int64_t{1}, std::multiplies())),
        m_(product.sizes.end()[-2]),
        n_(product.sizes.back()),
        k_(std::max<int64_t>(product.inner, 0)),
        a_{product.a, m_, k_},
        b_{product.b, k_, n_} {}

  bool Run(ThreadPool& pool, Heap& heap) {
    if (count_ == 0 || m_ == 0 || n_ == 0) return true;
    const bool tiny = Multiplications() <= kMaxPlainProduct;
    if (!tiny && (!Prepare(a_, heap) || !Prepare(b_, heap))) return false;
    plain_ = tiny || !Blas::Accepts(At(a_, 0)) || !Blas::Accepts(At(b_, 0));
    const int parts =
        static_cast<int>(std::clamp<double>(2 * Work() / kMinParallelWork, 1, pool.threads()));
    if (!plain_) tiles_ = TiledProduct::For(product_.dtype);
    if (tiles_ != nullptr && TiledProduct::NeedsScratch(At(a_, 0), At(b_, 0))) {
      scratch_ = NewArray(heap, kU8, {{parts * TiledProduct::kScratchBytes}});
      if (scratch_ == nullptr) return false;
    }
    const int blocks = BlocksFor(parts);
    std::atomic<int> next = parts;
    pool.Run(parts, [&](int part) {
      for (int block = part; block < blocks; block = next++) RunBlock(block, blocks, part);
    });
    Release(heap, scratch_);
    Release(heap, a_.packed);
    Release(heap, b_.packed);
    return true;
  }

 private:
  struct Operand {
    StridedOperand source;
    int64_t rows;
    int64_t columns;
    Object* packed = nullptr;  // A dense copy.
  };

  static T& Element(const Matrix& m, int64_t i, int64_t j) {
    return static_cast<T*>(m.data)[i * m.row_stride + j * m.column_stride];
  }
  static Matrix Dense(void* data, int64_t index, int64_t rows, int64_t columns) {
    return {static_cast<T*>(data) + index * rows * columns, rows, columns, columns, 1};
  }
  static Matrix Rows(Matrix m, int64_t begin, int64_t end) {
    return {&Element(m, begin, 0), end - begin, m.columns, m.row_stride, m.column_stride};
  }
  static Matrix Columns(Matrix m, int64_t begin, int64_t end) {
    return Rows(m.Transposed(), begin, end).Transposed();
  }

  double Multiplications() const { return 1.0 * m_ * n_ * k_; }
  double Work() const {
    const double loads = 1.0 * k_ * (m_ + n_);
    return 1.0 * count_ * sizeof(T) *
           (Multiplications() / kBytesMultipliedPerCycle + loads / kBytesLoadedPerCycle);
  }

  Matrix At(const Operand& x, int64_t index) const {
    if (x.packed != nullptr) return Dense(x.packed->data, index, x.rows, x.columns);
    const std::span<const int64_t> strides = x.source.strides;
    T* data = static_cast<T*>(x.source.data);
    for (size_t axis = batch_.size(); axis-- > 0; index /= batch_[axis]) {
      data += index % batch_[axis] * strides[axis];
    }
    return {data, x.rows, x.columns, strides.end()[-2], strides.back()};
  }

  bool Prepare(Operand& x, Heap& heap) const {
    if (Blas::Accepts(At(x, 0))) return true;
    const int64_t sizes[] = {count_, x.rows, x.columns};
    Object* packed = NewArray(heap, product_.dtype, sizes);
    if (packed == nullptr) return false;
    T* next = static_cast<T*>(packed->data);
    for (int64_t index = 0; index < count_; ++index) {
      const Matrix from = At(x, index);
      for (int64_t i = 0; i < x.rows; ++i) {
        for (int64_t j = 0; j < x.columns; ++j) *next++ = Element(from, i, j);
      }
    }
    x.packed = packed;
    return true;
  }

  // Threads that take the next block end together, even if one core is busy with something else.
  // Blocks of columns cost the tiles no more copies than the whole does.
  int BlocksFor(int threads) const {
    const Matrix c = Dense(product_.result, 0, m_, n_);
    if (threads == 1 || count_ > 1 || m_ >= n_ || !tiles_ ||
        !tiles_->Suits(At(a_, 0), At(b_, 0), c))
      return threads;
    const double each = std::min(Multiplications() / kMinBlockWork, 1.0 * n_ / kMinBlockColumns);
    return threads * static_cast<int>(std::clamp<double>(each / threads, 1, kMaxBlocksPerThread));
  }

  // Whole matrices if there are enough, or else a block of each along its longer side.
  void RunBlock(int block, int blocks, int thread) const {
    const Flushing flushing(product_.flushes && !plain_);
    const bool whole = count_ >= blocks;
    const int64_t extent = std::max(m_, n_);
    const auto cut = [&](int i) {
      const int64_t units = (extent + kBlockAlignment - 1) / kBlockAlignment;
      return std::min(units * i / blocks * kBlockAlignment, extent);
    };
    const int64_t begin = whole ? 0 : cut(block);
    const int64_t end = whole ? extent : cut(block + 1);
    const int64_t last = whole ? count_ * (block + 1) / blocks : count_;
    for (int64_t index = whole ? count_ * block / blocks : 0; index < last && begin < end;
         ++index) {
      const Matrix c = Dense(product_.result, index, m_, n_);
      if (m_ >= n_) {
        Multiply(Rows(At(a_, index), begin, end), At(b_, index), Rows(c, begin, end), thread);
      } else {
        Multiply(At(a_, index), Columns(At(b_, index), begin, end), Columns(c, begin, end), thread);
      }
    }
  }

  void Multiply(const Matrix& a, const Matrix& b, const Matrix& c, int thread) const {
    if (!plain_ && Blas::Accepts(c)) {
      if (tiles_ == nullptr || !tiles_->Suits(a, b, c))
        return blas_.Multiply(product_.dtype, a, b, c);
      char* scratch =
          scratch_ ? static_cast<char*>(scratch_->data) + thread * TiledProduct::kScratchBytes
                   : nullptr;
      return tiles_->multiply(product_.dtype, a, b, c, scratch);
    }
    for (int64_t i = 0; i < c.rows; ++i) {
      for (int64_t j = 0; j < c.columns; ++j) {
        T sum = 0;
        for (int64_t k = 0; k < k_; ++k) sum += Element(a, i, k) * Element(b, k, j);
        Element(c, i, j) = sum;
      }
    }
  }

  const Product& product_;
  const Blas& blas_;
  std::span<const int64_t> batch_;
  int64_t count_;
  int64_t m_;
  int64_t n_;
  int64_t k_;
  Operand a_;
  Operand b_;
  const TiledProduct* tiles_ = nullptr;
  Object* scratch_ = nullptr;
  bool plain_ = false;
};

}  // namespace

bool MatMul(const Product& product, const Blas& blas, ThreadPool& pool, Heap& heap) {
  switch (product.dtype) {
    case kF32:
      return BatchedProduct<float>(product, blas).Run(pool, heap);
    case kF64:
      return BatchedProduct<double>(product, blas).Run(pool, heap);
    case kC64:
      return BatchedProduct<std::complex<float>>(product, blas).Run(pool, heap);
    default:
      return BatchedProduct<std::complex<double>>(product, blas).Run(pool, heap);
  }
}

}  // namespace gnomon::runtime
