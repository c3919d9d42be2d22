#include "gnomon/python/arrays.h"

#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#define NPY_TARGET_VERSION NPY_2_0_API_VERSION

#include <algorithm>
#include <complex>
#include <new>
#include <utility>

#include "gnomon/python/interpreter.h"
#include "numpy/arrayobject.h"

namespace gnomon::python {
namespace {

// In the order of `DType`.
constexpr int kTypeNumbers[] = {NPY_BOOL,    NPY_INT8,    NPY_INT16,     NPY_INT32,     NPY_INT64,
                                NPY_UINT8,   NPY_UINT16,  NPY_UINT32,    NPY_UINT64,    NPY_FLOAT16,
                                NPY_FLOAT32, NPY_FLOAT64, NPY_COMPLEX64, NPY_COMPLEX128};

std::optional<DType> DTypeNumbered(int number) {
  if (number == NPY_LONGLONG) return kI64;
  if (number == NPY_ULONGLONG) return kU64;
  const int* found = std::ranges::find(kTypeNumbers, number);
  if (found == std::end(kTypeNumbers)) return std::nullopt;
  return static_cast<DType>(found - kTypeNumbers);
}

PyArrayObject* AsArray(nb::handle array) { return reinterpret_cast<PyArrayObject*>(array.ptr()); }

nb::object ViewOf(const Tensor& tensor) {
  return Own(PyArray_SimpleNewFromData(tensor.rank(), tensor.sizes().data(),
                                       kTypeNumbers[tensor.dtype()], tensor.data()));
}

std::pair<const char*, const char*> BoundsOf(PyArrayObject* array) {
  const char* begin = PyArray_BYTES(array);
  const char* end = begin + PyArray_ITEMSIZE(array);
  for (int axis = 0; axis < PyArray_NDIM(array); ++axis) {
    if (PyArray_DIM(array, axis) == 0) return {};
    const npy_intp reach = (PyArray_DIM(array, axis) - 1) * PyArray_STRIDE(array, axis);
    (reach < 0 ? begin : end) += reach;
  }
  return {begin, end};
}

}  // namespace

void ImportNumPy() {
  if (PyArray_ImportNumPyAPI() < 0) throw nb::python_error();
}

std::optional<ArrayFacts> FactsOf(nb::handle object) {
  if (!PyArray_CheckExact(object.ptr())) return std::nullopt;
  PyArrayObject* array = AsArray(object);
  const std::optional<DType> dtype = DTypeNumbered(PyArray_TYPE(array));
  if (!dtype) return std::nullopt;
  using enum ArrayFacts::Order;
  const auto order = PyArray_ISCARRAY_RO(array)   ? kC
                     : PyArray_ISFARRAY_RO(array) ? kFortran
                                                  : kScattered;
  return ArrayFacts{*dtype, order, static_cast<bool>(PyArray_ISWRITEABLE(array)),
                    std::span(PyArray_DIMS(array), PyArray_NDIM(array))};
}

std::optional<Number> NumberIn(nb::handle object) {
  if (!PyArray_IsScalar(object.ptr(), Generic) || !PyArray_CheckAnyScalarExact(object.ptr())) {
    return std::nullopt;
  }
  const nb::object descriptor =
      Own(reinterpret_cast<PyObject*>(PyArray_DescrFromScalar(object.ptr())));
  const std::optional<DType> dtype =
      DTypeNumbered(reinterpret_cast<PyArray_Descr*>(descriptor.ptr())->type_num);
  if (!dtype) return std::nullopt;
  npy_cdouble element{};
  PyArray_ScalarAsCtype(object.ptr(), &element);
  return Number::Load(*dtype, &element);
}

std::optional<Number> PythonNumberIn(nb::handle object) {
  PyObject* const raw = object.ptr();
  if (PyFloat_CheckExact(raw)) return Number::Of(PyFloat_AS_DOUBLE(raw));
  if (PyComplex_CheckExact(raw)) {
    return Number::Of(std::complex(PyComplex_RealAsDouble(raw), PyComplex_ImagAsDouble(raw)));
  }
  if (!PyLong_CheckExact(raw)) return std::nullopt;
  int overflow = 0;
  const int64_t value = PyLong_AsLongLongAndOverflow(raw, &overflow);
  return overflow == 0 ? std::optional(Number::Of(value)) : std::nullopt;
}

Tensor TensorOf(nb::handle array) {
  const ArrayFacts facts = FactsOf(array).value();
  Tensor::Sizes sizes(facts.sizes.begin(), facts.sizes.end());
  if (facts.order == ArrayFacts::Order::kFortran) std::ranges::reverse(sizes);
  if (facts.order != ArrayFacts::Order::kScattered) {
    return Tensor::Borrow(facts.dtype, std::move(sizes), PyArray_DATA(AsArray(array)));
  }
  absl::StatusOr<Tensor> copy = Tensor::Zeros(facts.dtype, std::move(sizes));
  if (!copy.ok()) throw std::bad_alloc();
  Require(PyArray_CopyInto(AsArray(ViewOf(*copy)), AsArray(array)));
  return *std::move(copy);
}

void StoreCopy(const Tensor& copy, nb::handle array) {
  Require(PyArray_CopyInto(AsArray(array), AsArray(ViewOf(copy))));
}

bool MayOverlap(nb::handle a, nb::handle b) {
  const auto [a_begin, a_end] = BoundsOf(AsArray(a));
  const auto [b_begin, b_end] = BoundsOf(AsArray(b));
  return std::max(a_begin, b_begin) < std::min(a_end, b_end);
}

nb::object ToArray(Tensor tensor) {
  // A capsule would cost more than a few elements do.
  constexpr int64_t kMaxBytesToCopy = 256;
  if (tensor.byte_size() <= kMaxBytesToCopy) {
    nb::object array =
        Own(PyArray_SimpleNew(tensor.rank(), tensor.sizes().data(), kTypeNumbers[tensor.dtype()]));
    std::copy_n(static_cast<const char*>(tensor.data()), tensor.byte_size(),
                PyArray_BYTES(AsArray(array)));
    return array;
  }
  nb::object array = ViewOf(tensor);
  nb::capsule owner(new Tensor(std::move(tensor)),
                    [](void* held) noexcept { delete static_cast<Tensor*>(held); });
  Require(PyArray_SetBaseObject(AsArray(array), owner.release().ptr()));
  return array;
}

nb::object ToPythonNumber(const Number& number) {
  if (number.dtype() == kBool) return nb::bool_(number.Get<bool>());
  if (number.dtype() == kI64) return Own(PyLong_FromLongLong(number.Get<int64_t>()));
  if (number.dtype() == kF64) return Own(PyFloat_FromDouble(number.Get<double>()));
  return Own(PyComplex_FromDoubles(number.AsComplex().real(), number.AsComplex().imag()));
}

nb::object ToScalar(Number number) {
  npy_cdouble element{};
  number.Store(&element);
  PyArray_Descr* descriptor = PyArray_DescrFromType(kTypeNumbers[number.dtype()]);
  const nb::object owner = Own(reinterpret_cast<PyObject*>(descriptor));
  return Own(PyArray_Scalar(&element, descriptor, nullptr));
}

}  // namespace gnomon::python
