#ifndef GNOMON_CLI_FILE_H_
#define GNOMON_CLI_FILE_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gnomon/core/limits.h"

namespace gnomon::cli {

// Fails if the file has more bytes than the one of the limits allows.
absl::StatusOr<std::string> ReadFile(const std::string& path, const Limits& limits,
                                     Limits::Field limit);
// As much of the start of a file as there is.
absl::StatusOr<std::string> ReadStart(const std::string& path, int64_t bytes);

// Writes the pieces end to end. The file appears whole or not at all, unless it is a device or a
// pipe, which cannot be replaced.
absl::Status WriteFile(const std::string& path, std::span<const std::string_view> pieces);

// "cannot read `path`: reason".
absl::Status Unreadable(std::string_view path, std::string_view reason);
// "cannot write `path`: reason".
absl::Status Unwritable(std::string_view path, std::string_view reason);

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_FILE_H_
