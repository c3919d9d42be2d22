// NumPy's file format for one array.

#ifndef GNOMON_CLI_NPY_H_
#define GNOMON_CLI_NPY_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gnomon/core/limits.h"
#include "gnomon/core/tensor.h"
#include "gnomon/core/value.h"

namespace gnomon::cli {

struct StoredArray {
  // An array in C order and this machine's byte order, whatever the file's. Or a string, which
  // NumPy saves as an array with no axes.
  Value value;
  bool fortran_order = false;
};

struct NamedArray {
  std::string name;
  StoredArray array;
};

// Fills a buffer with the next bytes of a stream.
using ByteReader = absl::FunctionRef<absl::Status(char* buffer, size_t count)>;

// Decodes a stream that claims to hold `size` bytes. A failure's message is only the cause.
absl::StatusOr<StoredArray> DecodeNpy(ByteReader read, uint64_t size);
absl::StatusOr<StoredArray> ReadNpy(const std::string& path, const Limits& limits);

// A file is these two, end to end.
struct EncodedNpy {
  std::string head;
  std::string_view elements;  // Those of the array itself, which must outlive them.
};
EncodedNpy EncodeNpy(const Value& array_or_string);

std::string_view BytesOf(const Tensor& tensor);
// What a header promises. It fails if no array is so large.
absl::StatusOr<int64_t> ByteCount(std::span<const int64_t> sizes, int64_t element_size);

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_NPY_H_
