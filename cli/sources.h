// Finds Python files: those that a folder holds, and those that a file imports.

#ifndef GNOMON_CLI_SOURCES_H_
#define GNOMON_CLI_SOURCES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gnomon/infer/infer.h"

namespace gnomon::cli {

// A file stands for itself, and a folder for the `.py` files below it, in order. Hidden folders and
// virtual environments are passed over.
absl::StatusOr<std::vector<std::string>> PythonFilesIn(const std::vector<std::string>& paths);

// Imports start from the folder that holds the file's outermost package, or else from its own.
InferOptions ImportsOf(const std::string& file, const Limits& limits = {});

absl::StatusOr<std::shared_ptr<const Source>> ReadSource(const std::string& path,
                                                         const Limits& limits);

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_SOURCES_H_
