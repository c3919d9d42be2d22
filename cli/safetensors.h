// The file format in which model weights are exchanged: a JSON header, then the arrays' bytes.

#ifndef GNOMON_CLI_SAFETENSORS_H_
#define GNOMON_CLI_SAFETENSORS_H_

#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gnomon/cli/npy.h"

namespace gnomon::cli {

// In the order of the header. NumPy has no bfloat16, so that is widened to f32, which is exact.
absl::StatusOr<std::vector<NamedArray>> ReadSafetensors(const std::string& path,
                                                        const Limits& limits);
absl::Status WriteSafetensors(const std::string& path, std::span<const NamedArray> arrays);

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_SAFETENSORS_H_
