// The interpreter's kernels on ATen: its data become tensors and back, and no exception gets out.

#include "gnomon/backend/torch/plugin.h"

#include <algorithm>
#include <cstdint>
#include <exception>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "ATen/Parallel.h"
#include "ATen/ops/arange.h"
#include "ATen/ops/cat.h"
#include "ATen/ops/empty.h"
#include "ATen/ops/from_blob.h"
#include "ATen/ops/zeros.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "c10/core/InferenceMode.h"
#include "gnomon/backend/torch/arithmetic.h"
#include "gnomon/backend/torch/elements.h"
#include "gnomon/backend/torch/routines.h"
#include "gnomon/backend/torch/windows.h"

namespace gnomon::aten {
namespace {

using ir::Op;
using reference::Datum;
using reference::ForeignArray;
using reference::FormOf;
using reference::Operation;
using reference::Window;

absl::Status OutOfMemory(DType dtype, const Tensor::Sizes& sizes) {
  return absl::ResourceExhaustedError("cannot allocate " +
                                      reference::Form{dtype, sizes}.ToString());
}

// Runs what makes an array of this type, whatever autograd and autocast the calling thread is in.
template <typename T>
absl::StatusOr<T> Guarded(DType dtype, const Tensor::Sizes& sizes, const auto& make) try {
  const c10::InferenceMode inference;
  const c10::impl::ExcludeDispatchKeyGuard exact(c10::autocast_dispatch_keyset);
  return make();
} catch (const std::bad_alloc&) {
  return OutOfMemory(dtype, sizes);
} catch (const c10::OutOfMemoryError&) {
  return OutOfMemory(dtype, sizes);
} catch (const c10::Error& error) {
  // The allocator of main memory has no class of error to itself.
  const std::string_view message = error.what_without_backtrace();
  if (absl::StrContains(message, "can't allocate memory")) return OutOfMemory(dtype, sizes);
  return absl::InternalError(message);
} catch (const std::exception& error) {
  return absl::InternalError(error.what());
}

class Array final : public ForeignArray {
 public:
  Array(at::Tensor elements, DType dtype)
      : ForeignArray(dtype, {elements.sizes().begin(), elements.sizes().end()}),
        elements(std::move(elements)) {}

  absl::StatusOr<Tensor> Export() const override {
    return Guarded<Tensor>(dtype(), sizes(), [&] {
      if (elements.numel() == 0) return Tensor::Zeros(dtype(), sizes()).value();
      const auto dense = std::make_shared<at::Tensor>(elements.cpu().contiguous());
      return Tensor::Borrow(dtype(), sizes(), dense->data_ptr(), dense);
    });
  }

  at::Tensor elements;
};

Datum DatumOf(at::Tensor x, DType dtype) {
  if (x.dim() == 0) return Number::Load(dtype, x.cpu().const_data_ptr());
  return std::make_shared<Array>(std::move(x), dtype);
}

// A broadcast allocates nothing, so nothing else would notice that its size overflows.
bool IsAddressable(const Operation& operation) {
  int64_t bytes = SizeOf(operation.dtype);
  return std::ranges::none_of(
      operation.sizes, [&](int64_t size) { return __builtin_mul_overflow(bytes, size, &bytes); });
}

class AtenKernels final : public reference::Kernels {
 public:
  explicit AtenKernels(at::Device device) : device_(device) {}

  absl::StatusOr<Datum> Import(const Tensor& argument) const override {
    return Guarded<Datum>(argument.dtype(), argument.sizes(),
                          [&] { return DatumOf(Take(argument), argument.dtype()); });
  }

  absl::StatusOr<Datum> Run(const Operation& operation, std::span<Datum> operands) const override {
    if (!IsAddressable(operation)) return OutOfMemory(operation.dtype, operation.sizes);
    return Guarded<Datum>(operation.dtype, operation.sizes, [&] {
      const DType dtype =
          operands.empty() ? operation.dtype : FormOf(operands.back()).value().dtype;
      std::vector<at::Tensor> in;
      for (Datum& operand : operands) in.push_back(Take(std::exchange(operand, {})));
      return DatumOf(Compute(operation, in, dtype), operation.dtype);
    });
  }

 private:
  // The tensor's count of references then tells whether anybody else holds the elements.
  at::Tensor Take(const Datum& x) const {
    if (const auto* array = std::get_if<std::shared_ptr<ForeignArray>>(&x)) {
      return static_cast<const Array&>(**array).elements;
    }
    const at::TensorOptions options = StorageOf(FormOf(x).value().dtype);
    if (const auto* number = std::get_if<Number>(&x)) {
      const at::Tensor scalar = at::empty({}, options);
      number->Store(scalar.data_ptr());
      return scalar.to(device_);
    }
    const auto& tensor = std::get<Tensor>(x);
    if (tensor.size() == 0) return at::empty(tensor.sizes(), options.device(device_));
    return at::from_blob(tensor.data(), tensor.sizes(), [tensor](void*) {}, options).to(device_);
  }

  // `dtype` is that of the last operand.
  at::Tensor Compute(const Operation& operation, std::span<at::Tensor> in, DType dtype) const {
    const auto options = at::TensorOptions(StorageOf(operation.dtype)).device(device_);
    // ATen refuses many an operation whose result is empty.
    if (std::ranges::count(operation.sizes, 0) > 0) return at::empty(operation.sizes, options);
    switch (operation.op) {
      case Op::kIota:
        return at::arange(operation.sizes.front(), options);
      case Op::kCopy:
        return Unshared(std::move(in[0]));
      case Op::kElementwise:
        return Map(operation.get<ir::Formula>(), in, dtype);
      case Op::kConvert:
        return Convert(in[0], dtype, operation.dtype);
      case Op::kReduce:
        return Reduce(operation.get<ir::Reduction>(), in[0], dtype);
      case Op::kMatMul:
        return MatMul(in[0], in[1], dtype);
      case Op::kRoutine:
        return RunRoutine(operation.get<Routine>(), in, operation.sizes);
      case Op::kView:
        return View(in[0], operation.get<Window>());
      case Op::kReshape:
        return in[0].reshape(operation.sizes);
      case Op::kConcat:
        return at::cat(at::TensorList(in.data(), in.size()), operation.get<int>());
      case Op::kWrite:
        return Write(std::move(in[0]), operation.get<Window>(), in[1]);
      case Op::kAddAt:
        return AddAt(std::move(in[0]), operation.get<Window>(), in[1]);
      default:
        return at::zeros(operation.sizes, options);
    }
  }

  at::Device device_;
};

}  // namespace

// A device is fit if an array comes back from it.
void GnomonMakeTorchKernels(const char* device, int threads, KernelsOrError* kernels) {
  *kernels = Guarded<std::shared_ptr<const reference::Kernels>>(kF64, {1}, [&] {
    const at::Device chosen(device);
    at::zeros({1}, at::TensorOptions(at::kDouble).device(chosen)).cpu();
    if (threads > 0) at::set_num_threads(threads);
    return std::make_shared<AtenKernels>(chosen);
  });
  if (kernels->ok()) return;
  // ATen goes on for pages after its first sentence.
  std::string_view reason = kernels->status().message();
  reason = reason.substr(0, std::min(reason.find('\n'), reason.find(". ")));
  *kernels = absl::InvalidArgumentError(
      absl::StrCat("this libtorch cannot use the device `", device, "`: ", reason));
}

}  // namespace gnomon::aten
