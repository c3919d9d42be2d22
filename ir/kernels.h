// Turns a generic lambda into a table of kernels, and supplies the arithmetic in which C++ and
// NumPy differ.

#ifndef GNOMON_IR_KERNELS_H_
#define GNOMON_IR_KERNELS_H_

#include <cmath>
#include <complex>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "gnomon/core/element.h"
#include "gnomon/ir/elementwise.h"

namespace gnomon::ir::kernels {

// Sets of dtypes, one bit each.
inline constexpr unsigned kBools = 1 << kBool;
inline constexpr unsigned kIntegers = (1 << (kU64 + 1)) - (1 << kI8);
inline constexpr unsigned kFloats = 1 << kF16 | 1 << kF32 | 1 << kF64;
inline constexpr unsigned kComplexes = 1 << kC64 | 1 << kC128;
inline constexpr unsigned kInexact = kFloats | kComplexes;
inline constexpr unsigned kNumbers = kIntegers | kInexact;
inline constexpr unsigned kReals = kBools | kIntegers | kFloats;
inline constexpr unsigned kAll = kBools | kNumbers;

template <typename T>
auto Load(const void* element) {
  if constexpr (std::is_same_v<T, Half>) {
    return static_cast<float>(*static_cast<const Half*>(element));
  } else {
    return *static_cast<const T*>(element);
  }
}

// The lambda's result type decides what is stored: a bool, a part of a complex number, a complex
// number made of parts, or else the operands' own type.
template <typename T, typename R>
void Store(void* element, R value) {
  if constexpr (std::is_same_v<R, bool> || kIsComplex<T> || kIsComplex<R>) {
    *static_cast<R*>(element) = value;
  } else {
    *static_cast<T*>(element) = ConvertElement<T>(value);
  }
}

template <typename Lambda, typename T>
void Run(const void* const* in, void* out) {
  using Loaded = decltype(Load<T>(nullptr));
  if constexpr (std::is_invocable_v<Lambda, Loaded>) {
    Store<T>(out, Lambda()(Load<T>(in[0])));
  } else if constexpr (std::is_invocable_v<Lambda, Loaded, Loaded>) {
    Store<T>(out, Lambda()(Load<T>(in[0]), Load<T>(in[1])));
  } else {
    Store<T>(out, Lambda()(Load<bool>(in[0]), Load<T>(in[1]), Load<T>(in[2])));
  }
}

template <unsigned kDTypes, typename Lambda>
constexpr Elementwise::Kernels For(Lambda /*lambda*/) {
  Elementwise::Kernels table{};
  for (unsigned dtype = 0; dtype < table.size(); ++dtype) {
    table[dtype] = VisitDType(static_cast<DType>(dtype), []<typename T>(T) -> Kernel {
      if constexpr ((kDTypes >> DTypeOf<T>() & 1) != 0) {
        return &Run<Lambda, T>;
      } else {
        return nullptr;
      }
    });
  }
  return table;
}

// Integers compute as uint64_t, which wraps; other numbers as they are.
template <typename T>
auto Wrap(T x) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<uint64_t>(x);
  } else {
    return x;
  }
}

template <typename T>
T Modulo(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    if (y == 0 || (std::is_signed_v<T> && y == T(-1))) return 0;
    const T rest = x % y;
    return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
  } else {
    const T rest = std::fmod(x, y);
    if (rest == 0) return std::copysign(T(0), y);
    return (rest < 0) != (y < 0) ? rest + y : rest;
  }
}

template <typename T>
T FloorDivide(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    if (y == 0 || (std::is_signed_v<T> && y == T(-1))) return Wrap(x) * Wrap(y);
    return x / y - (x % y != 0 && (x < 0) != (y < 0));
  } else {
    if (y == 0) return x / y;
    // Derived from the remainder, so that x == y * (x // y) + x % y holds as nearly as it can.
    const T rest = std::fmod(x, y);
    const T quotient = (x - rest) / y - T(rest != 0 && (rest < 0) != (y < 0));
    if (quotient == 0) return std::copysign(T(0), x / y);
    return std::floor(quotient) + T(quotient - std::floor(quotient) > T(0.5));
  }
}

template <typename T>
T Fmod(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    return y == 0 || (std::is_signed_v<T> && y == T(-1)) ? 0 : x % y;
  } else {
    return std::fmod(x, y);
  }
}

// By multiplications, which keep a real or an imaginary result exactly so.
template <typename T>
std::complex<T> WholePower(std::complex<T> x, int n) {
  if (n < 0) return T(1) / WholePower(x, -n);
  std::complex<T> result = 1;
  for (; n > 0; n /= 2, x *= x) {
    if (n % 2 == 1) result *= x;
  }
  return result;
}

// A negative power of an integer is zero; NumPy refuses it, so programs check for it first.
template <typename T>
T Power(T x, T y) {
  if constexpr (std::is_integral_v<T>) {
    uint64_t result = y >= 0;
    for (uint64_t square = x; y > 0; y /= 2, square *= square) result *= y % 2 ? square : 1;
    return result;
  } else {
    if constexpr (!std::is_floating_point_v<T>) {
      if (y.imag() == 0 && std::abs(y.real()) <= 100 && y.real() == std::trunc(y.real()))
        return WholePower(x, static_cast<int>(y.real()));
    }
    return y == T(0) ? T(1) : std::pow(x, y);
  }
}

template <typename T>
auto Abs(T x) {
  if constexpr (std::is_integral_v<T>) {
    return x < T(0) ? -Wrap(x) : Wrap(x);
  } else {
    return std::abs(x);
  }
}

template <typename T>
bool ShiftsOut(T count) {
  return Wrap(count) >= 8 * sizeof(T);
}

}  // namespace gnomon::ir::kernels

#endif  // GNOMON_IR_KERNELS_H_
