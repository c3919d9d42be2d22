#ifndef GNOMON_CORE_NUMBER_H_
#define GNOMON_CORE_NUMBER_H_

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "gnomon/core/dtype.h"
#include "gnomon/core/element.h"

namespace gnomon {

// One element of any dtype. Two numbers are equal when their dtypes and bits are.
class Number {
 public:
  Number() = default;  // False.

  template <typename T>
  static Number Of(T value) {
    constexpr DType kDType = DTypeOf<T>();
    Number number;
    number.dtype_ = kDType;
    std::memcpy(number.bytes_.data(), &value, sizeof(T));
    return number;
  }
  static Number Load(DType dtype, const void* element);

  DType dtype() const { return dtype_; }
  // The element as an array of its dtype stores it.
  std::string_view bytes() const;
  void Store(void* element) const;

  // `T` must be the type that stores the dtype.
  template <typename T>
  T Get() const {
    T value;
    std::memcpy(static_cast<void*>(&value), bytes_.data(), sizeof(T));
    return value;
  }

  // These convert as `astype` does.
  Number ConvertTo(DType dtype) const;
  bool AsBool() const { return ConvertTo(kBool).Get<bool>(); }
  int64_t AsInt() const { return ConvertTo(kI64).Get<int64_t>(); }
  double AsDouble() const { return ConvertTo(kF64).Get<double>(); }
  std::complex<double> AsComplex() const { return ConvertTo(kC128).Get<std::complex<double>>(); }

  // As Python's `str` prints it: "True", "3", "0.1", "1e-05", "(1+2j)".
  std::string ToString() const;

  friend bool operator==(const Number&, const Number&) = default;

 private:
  std::array<char, 16> bytes_{};
  DType dtype_ = kBool;
};

}  // namespace gnomon

#endif  // GNOMON_CORE_NUMBER_H_
