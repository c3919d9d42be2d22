#include "gnomon/core/tensor.h"

#include <complex>
#include <cstdlib>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace gnomon {
namespace {

std::string TypeNameOf(DType dtype, const Tensor::Sizes& sizes) {
  if (sizes.empty()) return std::string(NameOf(dtype));
  return absl::StrCat(NameOf(dtype), "[", absl::StrJoin(sizes, ", "), "]");
}

}  // namespace

Tensor::Tensor(DType dtype, Sizes sizes, void* data, std::shared_ptr<void> owner)
    : dtype_(dtype), sizes_(std::move(sizes)), data_(data), owner_(std::move(owner)) {}

absl::StatusOr<Tensor> Tensor::Zeros(DType dtype, Sizes sizes) {
  int64_t bytes = SizeOf(dtype);
  bool overflow = false;
  for (const int64_t size : sizes) {
    if (size < 0) return absl::InvalidArgumentError("negative dimensions are not allowed");
    overflow |= __builtin_mul_overflow(bytes, size, &bytes);
  }
  void* data = overflow ? nullptr : std::calloc(std::max<int64_t>(bytes, 1), 1);
  if (data == nullptr) {
    return absl::ResourceExhaustedError(absl::StrCat("cannot allocate ", TypeNameOf(dtype, sizes)));
  }
  return Tensor(dtype, std::move(sizes), data, std::shared_ptr<void>(data, std::free));
}

Tensor Tensor::Borrow(DType dtype, Sizes sizes, void* data, std::shared_ptr<void> owner) {
  return {dtype, std::move(sizes), data, std::move(owner)};
}

Tensor Tensor::Of(Number number) {
  auto widest = std::make_shared<std::complex<double>>();
  void* data = widest.get();
  number.Store(data);
  return {number.dtype(), {}, data, std::move(widest)};
}

int64_t Tensor::size() const {
  int64_t product = 1;
  for (const int64_t size : sizes_) product *= size;
  return product;
}

Number Tensor::At(int64_t position) const {
  return Number::Load(dtype_, static_cast<const char*>(data_) + position * SizeOf(dtype_));
}

Tensor Tensor::Reshaped(Sizes sizes) const {
  Tensor reshaped(dtype_, std::move(sizes), data_, owner_);
  CHECK_EQ(reshaped.size(), size());
  return reshaped;
}

absl::StatusOr<Tensor> Tensor::Clone() const {
  absl::StatusOr<Tensor> clone = Zeros(dtype_, sizes_);
  if (clone.ok() && size() > 0) std::memcpy(clone->data(), data_, byte_size());
  return clone;
}

std::string Tensor::TypeName() const { return TypeNameOf(dtype_, sizes_); }

}  // namespace gnomon
