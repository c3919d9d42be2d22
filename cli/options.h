#ifndef GNOMON_CLI_OPTIONS_H_
#define GNOMON_CLI_OPTIONS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gnomon/core/limits.h"

namespace gnomon::cli {

enum ExitStatus : uint8_t {
  kSuccess = 0,
  kProgramFault = 1,
  kCallFault = 2,
  kInternalFault = 70,  // EX_SOFTWARE
};

enum class Command : uint8_t {
  kCheck,
  kRun,
  kGrad,
  kDump,
  kExport,
  kBackends,
  kTrace,
  kGraph,
  kExplain
};

// The command line. A path that is not given is empty.
struct Options {
  Command command = Command::kCheck;
  std::string file;
  std::string function;
  std::vector<std::string> paths;      // The files and folders to check.
  std::string code;                    // To explain.
  std::vector<std::string> arguments;  // Each is "NAME=...".
  std::string inputs;
  std::string output;
  std::vector<std::string> wrt;
  std::string cotangent;
  std::string backend = "native";
  std::string checked_backend;  // For `check`. It may be empty.
  std::string device = "cpu";
  int64_t capacity = 0;
  int threads = 0;
  Limits limits;
  std::optional<double> timeout;  // In seconds.
  int64_t memory_bytes = INT64_MAX;
  std::string format = "text";
  std::string after;
  std::optional<int> depth;
  std::string filter;
  std::vector<std::string> labels;  // Each is "NAME=TEXT".
  bool tree = false;
  bool steps = false;
  bool find_nan = false;
  bool with_value = false;
  bool sensitivity = false;
  bool check_gradient = false;
  bool strict = false;
  bool annotate = false;
  bool timings = false;
  bool verify = false;
};

// If there is nothing to do, prints the help or the mistake and gives the status to exit with.
std::variant<Options, ExitStatus> ParseOptions(int argc, const char* const* argv);

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_OPTIONS_H_
