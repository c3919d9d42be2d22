// Changing bytes nearly always breaks Python's syntax, and then inference never sees the input. So
// most mutations change a whole word, or a whole line.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace {

constexpr std::string_view kAtoms[] = {
    "None", "0",  "-1",  "2**62", "1e400",  "1j",    "True", "''",   "'{}'",       "()",
    "[]",   "{}", "...", "np",    "object", "print", "type", "[[]]", "np.ones(0)", "(lambda: 0)"};

bool IsOfWord(char letter) { return absl::ascii_isalnum(letter) || letter == '_'; }

// The longest runs of letters that belong.
std::vector<std::string_view> RunsIn(std::string_view text, bool (*belongs)(char)) {
  std::vector<std::string_view> runs;
  for (const auto* at = text.begin(); (at = std::find_if(at, text.end(), belongs)) != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), belongs);
    runs.emplace_back(at, end);
    at = end;
  }
  return runs;
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const auto roll = random() % 10;
  const auto runs = RunsIn(text, roll < 7 ? IsOfWord : +[](char letter) { return letter != '\n'; });
  if (roll == 9 || runs.empty()) return LLVMFuzzerMutate(data, size, max_size);
  const std::string_view old = runs[random() % runs.size()];
  const std::string_view other =
      roll < 3 ? kAtoms[random() % std::size(kAtoms)] : runs[random() % runs.size()];
  std::string mutated(text);
  mutated.replace(old.data() - text.data(), old.size(), other);
  return mutated.copy(reinterpret_cast<char*>(data), max_size);
}
