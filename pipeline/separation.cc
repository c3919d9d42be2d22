#include "gnomon/pipeline/separation.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <variant>

#include "gnomon/core/status_macros.h"

namespace gnomon::binding {

bool Overlap(const Tensor* a, const Tensor* b) {
  if (a == nullptr || b == nullptr) return false;
  const auto first = reinterpret_cast<uintptr_t>(a->data());
  const auto second = reinterpret_cast<uintptr_t>(b->data());
  return std::max(first, second) < std::min(first + a->byte_size(), second + b->byte_size());
}

absl::Status Separate(std::span<Leaf> results, std::span<const Leaf> arguments,
                      bool from_each_other) {
  for (size_t i = 0; i < results.size(); ++i) {
    auto* tensor = std::get_if<Tensor>(&results[i]);
    if (tensor == nullptr) continue;
    const auto meets = [&](const Leaf& x) { return Overlap(tensor, std::get_if<Tensor>(&x)); };
    if (std::ranges::any_of(arguments, meets) ||
        (from_each_other && std::ranges::any_of(results.first(i), meets))) {
      GNOMON_ASSIGN_OR_RETURN(*tensor, tensor->Clone());
    }
  }
  return absl::OkStatus();
}

}  // namespace gnomon::binding
