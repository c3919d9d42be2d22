// The making of long inputs.

#ifndef GNOMON_TESTS_REPEAT_H_
#define GNOMON_TESTS_REPEAT_H_

#include <string>
#include <string_view>

namespace gnomon {

inline std::string Repeat(std::string_view text, int count) {
  std::string repeated;
  for (int i = 0; i < count; ++i) repeated += text;
  return repeated;
}

}  // namespace gnomon

#endif  // GNOMON_TESTS_REPEAT_H_
