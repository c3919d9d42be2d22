#ifndef GNOMON_CORE_TENSOR_H_
#define GNOMON_CORE_TENSOR_H_

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/log/check.h"
#include "absl/status/statusor.h"
#include "gnomon/core/dtype.h"
#include "gnomon/core/element.h"
#include "gnomon/core/number.h"

namespace gnomon {

// A dense array in C order. Like a NumPy array it is a handle: copies share their elements.
class Tensor {
 public:
  using Sizes = absl::InlinedVector<int64_t, 4>;

  // Fails if a size is negative or the array cannot be allocated.
  static absl::StatusOr<Tensor> Zeros(DType dtype, Sizes sizes);
  // Uses `data` in place. `owner`, which may be null, is kept for as long as the elements are.
  static Tensor Borrow(DType dtype, Sizes sizes, void* data, std::shared_ptr<void> owner = nullptr);
  // Uses the elements in place. If they are `const`, no function may be given it to write to.
  template <typename T, size_t kExtent>
  static Tensor Borrow(Sizes sizes, std::span<T, kExtent> elements) {
    using Element = std::remove_const_t<T>;
    Tensor tensor =
        Borrow(DTypeOf<Element>(), std::move(sizes), const_cast<Element*>(elements.data()));
    CHECK_EQ(tensor.size(), std::ssize(elements));
    return tensor;
  }
  // An array with no axes.
  static Tensor Of(Number number);
  template <typename T>
  static Tensor Of(Sizes sizes, const std::vector<T>& elements) {
    Tensor tensor = Zeros(DTypeOf<T>(), std::move(sizes)).value();
    CHECK_EQ(tensor.size(), static_cast<int64_t>(elements.size()));
    std::copy(elements.begin(), elements.end(), tensor.elements<T>().begin());
    return tensor;
  }

  DType dtype() const { return dtype_; }
  const Sizes& sizes() const { return sizes_; }
  int rank() const { return static_cast<int>(sizes_.size()); }
  int64_t size() const;
  int64_t byte_size() const { return size() * SizeOf(dtype_); }
  void* data() const { return data_; }

  template <typename T>
  std::span<T> elements() const {
    CHECK(dtype_ == DTypeOf<T>());
    return {static_cast<T*>(data_), static_cast<size_t>(size())};
  }
  // The element at a position in C order.
  Number At(int64_t position) const;

  // The same elements under other sizes, of the same product.
  Tensor Reshaped(Sizes sizes) const;
  absl::StatusOr<Tensor> Clone() const;
  // Whether this handle alone owns the elements, so that nobody else would see a write.
  bool IsUnique() const { return owner_.use_count() == 1; }

  std::string TypeName() const;  // "f32[2, 3]"

 private:
  Tensor(DType dtype, Sizes sizes, void* data, std::shared_ptr<void> owner);

  DType dtype_;
  Sizes sizes_;
  void* data_;
  std::shared_ptr<void> owner_;
};

}  // namespace gnomon

#endif  // GNOMON_CORE_TENSOR_H_
