// NumPy's arrays and scalars as tensors, and back.

#ifndef GNOMON_PYTHON_ARRAYS_H_
#define GNOMON_PYTHON_ARRAYS_H_

#include <cstdint>
#include <optional>
#include <span>

#include "gnomon/core/number.h"
#include "gnomon/core/tensor.h"
#include "nanobind/nanobind.h"

namespace gnomon::python {

namespace nb = nanobind;

// Before any other function here.
void ImportNumPy();

struct ArrayFacts {
  // Only the elements of the first two can be used where they are.
  enum class Order : uint8_t { kC, kFortran, kScattered };

  DType dtype;
  Order order;
  bool is_writable;
  std::span<const int64_t> sizes;
};

// Absent unless the object is a plain `ndarray`, of a dtype that Gnomon has.
std::optional<ArrayFacts> FactsOf(nb::handle object);
// Absent unless the object is a NumPy scalar of such a dtype.
std::optional<Number> NumberIn(nb::handle object);
// Absent unless the object is a `float`, a `complex`, or an `int` of 64 bits.
std::optional<Number> PythonNumberIn(nb::handle object);

// The array's own elements, with the axes reversed if they are in Fortran order; or a copy if they
// are scattered. The array must outlive the tensor.
Tensor TensorOf(nb::handle array);
// Stores a copy that `TensorOf` made.
void StoreCopy(const Tensor& copy, nb::handle array);
// Whether the ranges of memory that two arrays span have a byte in common.
bool MayOverlap(nb::handle a, nb::handle b);

// Shares the elements.
nb::object ToArray(Tensor tensor);
nb::object ToPythonNumber(const Number& number);
nb::object ToScalar(Number number);

}  // namespace gnomon::python

#endif  // GNOMON_PYTHON_ARRAYS_H_
