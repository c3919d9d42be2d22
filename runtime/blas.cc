#include "gnomon/runtime/blas.h"

#include <cblas.h>

#include <algorithm>
#include <complex>
#include <limits>
#include <optional>

#include "gnomon/core/element.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/runtime/openblas.h"
#include "gnomon/runtime/shared_library.h"

#if __has_feature(address_sanitizer)
// The OpenMP runtime under OpenBLAS never frees one small block, which it allocates once.
extern "C" const char* __lsan_default_suppressions() { return "leak:___kmp_allocate_align"; }
#endif

namespace gnomon::runtime {
namespace {

// The distance between the rows of a matrix whose rows are contiguous and do not overlap.
std::optional<blasint> LeadingDimension(const Matrix& m) {
  const int64_t distance = m.rows == 1 ? m.columns : m.row_stride;
  const bool contiguous = m.columns == 1 || m.column_stride == 1;
  if (!contiguous || distance < m.columns) return std::nullopt;
  if (std::max(distance, m.rows) > std::numeric_limits<blasint>::max()) return std::nullopt;
  return distance;
}

struct Operand {
  explicit Operand(const Matrix& m)
      : transpose(LeadingDimension(m) ? CblasNoTrans : CblasTrans),
        stored(transpose == CblasNoTrans ? m : m.Transposed()),
        leading(*LeadingDimension(stored)) {}

  CBLAS_TRANSPOSE transpose;
  Matrix stored;
  blasint leading;
};

// CBLAS passes real factors by value, and complex ones by address.
template <typename T>
auto Factor(const T& value) {
  if constexpr (kIsComplex<T>) {
    return &value;
  } else {
    return value;
  }
}

template <typename T, typename Gemm, typename Gemv>
struct Routines {
  static constexpr T kOne = 1;
  static constexpr T kZero = 0;

  static T* Data(const Matrix& m) { return static_cast<T*>(m.data); }
  static blasint Step(const Matrix& column) { return column.rows == 1 ? 1 : column.row_stride; }

  void MultiplyColumn(const Matrix& a, const Matrix& x, const Matrix& y) const {
    const Operand left(a);
    gemv(CblasRowMajor, left.transpose, left.stored.rows, left.stored.columns, Factor(kOne),
         Data(a), left.leading, Data(x), Step(x), Factor(kZero), Data(y), Step(y));
  }

  void Multiply(const Matrix& a, const Matrix& b, const Matrix& c) const {
    if (c.columns == 1) return MultiplyColumn(a, b, c);
    if (c.rows == 1) return MultiplyColumn(b.Transposed(), a.Transposed(), c.Transposed());
    const Operand left(a);
    const Operand right(b);
    gemm(CblasRowMajor, left.transpose, right.transpose, c.rows, c.columns, a.columns, Factor(kOne),
         Data(a), left.leading, Data(b), right.leading, Factor(kZero), Data(c), c.row_stride);
  }

  Gemm* gemm = nullptr;
  Gemv* gemv = nullptr;
};

class OpenBlas final : public Blas {
 public:
  explicit OpenBlas(const SharedLibrary& library) : threads_(library) {
    library.Bind(f32_.gemm, "cblas_sgemm");
    library.Bind(f32_.gemv, "cblas_sgemv");
    library.Bind(f64_.gemm, "cblas_dgemm");
    library.Bind(f64_.gemv, "cblas_dgemv");
    library.Bind(c64_.gemm, "cblas_cgemm");
    library.Bind(c64_.gemv, "cblas_cgemv");
    library.Bind(c128_.gemm, "cblas_zgemm");
    library.Bind(c128_.gemv, "cblas_zgemv");
  }

  void Multiply(DType dtype, const Matrix& a, const Matrix& b, const Matrix& c) const override {
    const OpenBlasThreads::Confinement confinement(threads_);
    if (dtype == kF32) f32_.Multiply(a, b, c);
    if (dtype == kF64) f64_.Multiply(a, b, c);
    if (dtype == kC64) c64_.Multiply(a, b, c);
    if (dtype == kC128) c128_.Multiply(a, b, c);
  }

 private:
  Routines<float, decltype(cblas_sgemm), decltype(cblas_sgemv)> f32_;
  Routines<double, decltype(cblas_dgemm), decltype(cblas_dgemv)> f64_;
  Routines<std::complex<float>, decltype(cblas_cgemm), decltype(cblas_cgemv)> c64_;
  Routines<std::complex<double>, decltype(cblas_zgemm), decltype(cblas_zgemv)> c128_;
  OpenBlasThreads threads_;
};

}  // namespace

absl::StatusOr<const Blas*> Blas::Load() {
  GNOMON_ASSIGN_OR_RETURN(const SharedLibrary library, LoadOpenBlas());
  static const OpenBlas kBlas(library);
  return &kBlas;
}

bool Blas::Accepts(const Matrix& matrix) {
  // A vector is handed over with its stride, which has to be that of either reading.
  if (matrix.columns == 1) return LeadingDimension(matrix).has_value();
  if (matrix.rows == 1) return LeadingDimension(matrix.Transposed()).has_value();
  return LeadingDimension(matrix) || LeadingDimension(matrix.Transposed());
}

}  // namespace gnomon::runtime
