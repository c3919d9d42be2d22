// Any bytes, as each kind of array file. Every element of what is accepted can be read.

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "gnomon/cli/npy.h"
#include "gnomon/cli/npz.h"
#include "gnomon/cli/safetensors.h"

namespace gnomon::cli {
namespace {

constexpr Limits kLimits = {.archive_bytes = 1 << 24};

void Use(const StoredArray& array) {
  const EncodedNpy file = EncodeNpy(array.value);
  CHECK(!absl::StrCat(file.head, file.elements).empty());
}

void ReadAsEach(const std::string& path) {
  if (const auto array = ReadNpy(path, kLimits); array.ok()) Use(*array);
  for (const auto read : {ReadNpz, ReadSafetensors}) {
    for (const NamedArray& member : read(path, kLimits).value_or(std::vector<NamedArray>())) {
      Use(member.array);
    }
  }
}

}  // namespace
}  // namespace gnomon::cli

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const int file = memfd_create("fuzzed", 0);
  CHECK_EQ(write(file, data, size), static_cast<ssize_t>(size));
  gnomon::cli::ReadAsEach(absl::StrCat("/proc/self/fd/", file));
  close(file);
  return 0;
}
