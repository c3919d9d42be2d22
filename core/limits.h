#ifndef GNOMON_CORE_LIMITS_H_
#define GNOMON_CORE_LIMITS_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace gnomon {

// NumPy's limit on the axes of an array.
inline constexpr int kMaxRank = 64;

// How large a program or a file may be, so that none can take unbounded time or memory to compile.
// Each default is far above real use. docs/limits.md says what happens beyond it.
struct Limits {
  using Field = int64_t Limits::*;

  // Takes the name that docs and messages use, such as "call-depth".
  absl::Status Set(std::string_view name, int64_t value);
  // Fails if a limit is not positive, or is more than Gnomon can safely allow.
  absl::Status Validate() const;
  // "more than 400 levels (the limit `call-depth`)".
  std::string Exceeding(Field field, std::string_view unit) const;

  int64_t source_bytes = int64_t{1} << 26;
  // Levels of syntax, in which a term of a sum counts one and an `elif` two; and of tuples.
  int64_t nesting = 4000;
  // Calls inside one another, the library's among them. A recursion counts once or twice.
  int64_t call_depth = 2000;
  // Of all the program's functions together: one for each signature that each is called with.
  int64_t instantiations = 20'000;
  int64_t steps = 5'000'000;  // Statements interpreted, or the equivalent in other work.
  // The parts of a value that is fixed before the program runs, as if none were shared.
  int64_t type_size = 250'000;
  int64_t dimension_size = 1000;  // The symbols in the formula of one size.
  int64_t array_bytes = int64_t{1} << 46;
  int64_t archive_bytes = int64_t{1} << 36;  // Of the arrays in one file, uncompressed.
};

}  // namespace gnomon

#endif  // GNOMON_CORE_LIMITS_H_
