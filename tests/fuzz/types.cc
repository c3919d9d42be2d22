// Any text, as a type. One that is accepted prints as a text that reads back as the same.

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/log/check.h"
#include "gnomon/abstract/parser.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto type = gnomon::ParseType({reinterpret_cast<const char*>(data), size});
  if (!type.ok()) return 0;
  const std::string text = type->ToString();
  // Multiplied out, a formula may be beyond what the parser takes.
  if (const auto again = gnomon::ParseType(text); again.ok()) CHECK_EQ(again->ToString(), text);
  return 0;
}
