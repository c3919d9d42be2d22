// NumPy's archive of named arrays.

#ifndef GNOMON_CLI_NPZ_H_
#define GNOMON_CLI_NPZ_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gnomon/cli/npy.h"

namespace gnomon::cli {

// In the order in which they were saved.
absl::StatusOr<std::vector<NamedArray>> ReadNpz(const std::string& path, const Limits& limits);

// Writes them uncompressed and in C order, as `WriteFile` writes.
absl::Status WriteNpz(const std::string& path, std::span<const NamedArray> arrays);

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_NPZ_H_
