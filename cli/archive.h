// Files of named arrays, in the format that their extension tells, and the names of nested values.

#ifndef GNOMON_CLI_ARCHIVE_H_
#define GNOMON_CLI_ARCHIVE_H_

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gnomon/cli/npy.h"

namespace gnomon::cli {

// What `numpy.savez` puts before the position of an array that has no name.
inline constexpr std::string_view kPositionPrefix = "arr_";

bool IsArchive(std::string_view path);
bool IsSafetensors(std::string_view path);

absl::StatusOr<std::vector<NamedArray>> ReadArchive(const std::string& path, const Limits& limits);
// A .npy takes just one array.
absl::Status WriteArchive(const std::string& path, std::span<const NamedArray> arrays);

// The arrays, numbers and strings in a value, depth first, under dotted names that start with
// `name`. If that is empty they start with a key, or else with a position as `numpy.savez` has it.
std::vector<NamedArray> NamedLeaves(const Value& value, const std::string& name = "");

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_ARCHIVE_H_
