#include "gnomon/cli/npy.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/cli/file.h"
#include "gnomon/cli/literal.h"
#include "gnomon/core/limits.h"
#include "gnomon/core/status_macros.h"

namespace gnomon::cli {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::string_view kKindLetters = "buifc";  // In the order of `DTypeKind`.
constexpr size_t kAlignment = 64;
constexpr uint64_t kMaxHeaderSize = 65535;  // Only structured arrays have longer headers.

template <typename... Parts>
absl::Status Because(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

absl::Status Malformed() { return Because("its header is malformed"); }

struct Header {
  DType dtype = kBool;
  bool big_endian = false;
  bool fortran_order = false;
  Tensor::Sizes sizes;
  std::optional<int64_t> letters;  // Of a string, whose dtype is then u32.
};

absl::Status ReadDType(std::string_view descriptor, Header& header) {
  std::string_view rest = descriptor;
  header.big_endian = rest.starts_with('>');
  if (rest.find_first_of("<>|=") == 0) rest.remove_prefix(1);
  if (rest.starts_with('O')) {
    return Because("it holds pickled Python objects, which are never loaded; save the arrays of a ",
                   "structure under dotted names such as `params.w`, and give None with --arg");
  }
  if (int64_t letters = 0; rest.starts_with('U') && absl::SimpleAtoi(rest.substr(1), &letters)) {
    if (letters < 0) return Malformed();
    header.dtype = kU32;
    header.letters = letters;
    return absl::OkStatus();
  }
  const size_t kind = rest.empty() ? std::string_view::npos : kKindLetters.find(rest.front());
  if (int bytes = 0; kind != std::string_view::npos && absl::SimpleAtoi(rest.substr(1), &bytes)) {
    if (const std::optional<DType> dtype = DTypeWith(static_cast<DTypeKind>(kind), bytes)) {
      header.dtype = *dtype;
      return absl::OkStatus();
    }
  }
  return Because("its dtype `", absl::CHexEscape(descriptor.substr(0, 20)),
                 "` is not a bool, or an integer, float or complex of a supported width");
}

absl::StatusOr<Header> ParseHeader(std::string_view text) {
  if (absl::StrContains(text, "'descr': [")) {
    return Because("it holds a structured array; save each field as an array of its own");
  }
  const Value fields = ConsumeLiteral(text).value_or(Value());
  for (const char* key : {"descr", "fortran_order", "shape"}) {
    if (fields.Find(key) == nullptr) return Malformed();
  }
  const std::string* descriptor = fields.Find("descr")->text();
  const Number* fortran_order = fields.Find("fortran_order")->number();
  const Value::Tuple* shape = fields.Find("shape")->tuple();
  if (descriptor == nullptr || fortran_order == nullptr || shape == nullptr) return Malformed();
  Header header = {.fortran_order = fortran_order->AsBool()};
  GNOMON_RETURN_IF_ERROR(ReadDType(*descriptor, header));
  for (const Value& size : *shape) {
    if (size.number() == nullptr || size.number()->dtype() != kI64) return Malformed();
    if (size.number()->AsInt() < 0) return Because("its header gives a negative size");
    header.sizes.push_back(size.number()->AsInt());
  }
  if (header.letters) {
    if (!header.sizes.empty()) {
      return Because("its dtype `", *descriptor,
                     "` makes it an array of strings, and not of numbers");
    }
    header.sizes = {*header.letters};
  }
  return header;
}

// Takes the header's bytes off `remaining`.
absl::StatusOr<Header> ReadHeader(ByteReader read, uint64_t& remaining) {
  std::string bytes;
  const auto take = [&](uint64_t count) {
    if (count > remaining) return Because("it is truncated inside its header");
    remaining -= count;
    bytes.resize(count);
    return read(bytes.data(), count);
  };
  GNOMON_RETURN_IF_ERROR(take(std::min<uint64_t>(kMagic.size(), remaining)));
  if (bytes.starts_with("PK"))
    return Because("it is an archive of arrays, so its name must end in .npz");
  if (bytes.starts_with('\x80')) return Because("it is pickled, and pickles are never loaded");
  if (bytes != kMagic) return Because("it is not a NumPy array file");
  GNOMON_RETURN_IF_ERROR(take(2));
  const int version = static_cast<unsigned char>(bytes.front());
  if (version < 1 || version > 3) return Because("its format has the unknown version ", version);
  GNOMON_RETURN_IF_ERROR(take(version == 1 ? 2 : 4));
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), bytes.size());
  if (length > kMaxHeaderSize) return Because("its header claims to take ", length, " bytes");
  GNOMON_RETURN_IF_ERROR(take(length));
  // Python 2 wrote its long integers as "3L".
  for (size_t i = 1; i < bytes.size(); ++i) {
    if (bytes[i] == 'L' && absl::ascii_isdigit(bytes[i - 1])) bytes[i] = ' ';
  }
  return ParseHeader(bytes);
}

absl::Status CheckSize(const Header& header, uint64_t available) {
  GNOMON_ASSIGN_OR_RETURN(const int64_t bytes, ByteCount(header.sizes, SizeOf(header.dtype)));
  if (std::cmp_less_equal(bytes, available)) return absl::OkStatus();
  return Because("it is truncated: its header promises ", bytes, " bytes of data, but ", available,
                 " follow");
}

void Normalize(const Header& header, std::span<char> bytes) {
  if (header.dtype == kBool) {
    for (char& byte : bytes) byte = byte == 0 ? 0 : 1;
  }
  if (!header.big_endian) return;
  const size_t width = SizeOf(RealPartOf(header.dtype));
  for (size_t at = 0; at < bytes.size(); at += width)
    std::ranges::reverse(bytes.subspan(at, width));
}

absl::StatusOr<Tensor> FromFortranOrder(const Tensor& stored) {
  GNOMON_ASSIGN_OR_RETURN(Tensor tensor, Tensor::Zeros(stored.dtype(), stored.sizes()));
  const Tensor::Sizes& sizes = stored.sizes();
  const int64_t width = SizeOf(stored.dtype());
  for (int64_t from = 0, count = stored.size(); from < count; ++from) {
    int64_t to = 0;
    int64_t rest = from;
    for (const int64_t size : sizes) {
      to = to * size + rest % size;
      rest /= size;
    }
    std::memcpy(static_cast<char*>(tensor.data()) + to * width,
                static_cast<const char*>(stored.data()) + from * width, width);
  }
  return tensor;
}

// NumPy pads a string with zeros, which it drops again when it reads one.
absl::StatusOr<StoredArray> ToUtf8(std::span<const uint32_t> letters) {
  while (!letters.empty() && letters.back() == 0) letters = letters.first(letters.size() - 1);
  std::string text;
  for (const uint32_t letter : letters) {
    if (letter > 0x10FFFF) return Because("its string is not Unicode");
    const int more = letter < 0x80 ? 0 : letter < 0x800 ? 1 : letter < 0x10000 ? 2 : 3;
    text += static_cast<char>((more == 0 ? 0 : 0xFF80 >> more) | (letter >> (6 * more)));
    for (int k = more - 1; k >= 0; --k)
      text += static_cast<char>(0x80 | ((letter >> (6 * k)) & 0x3F));
  }
  return StoredArray{std::move(text)};
}

std::u32string FromUtf8(std::string_view text) {
  std::u32string letters;
  for (const unsigned char byte : text) {
    if ((byte & 0xC0) == 0x80 && !letters.empty()) {
      letters.back() = (letters.back() << 6) | (byte & 0x3F);
    } else {
      letters.push_back(byte & (0x7F >> std::countl_one(byte)));
    }
  }
  return letters;
}

std::string HeaderFor(std::string_view descriptor, const Tensor::Sizes& sizes) {
  std::string dict =
      absl::StrCat("{'descr': '", descriptor, "', 'fortran_order': False, 'shape': (",
                   absl::StrJoin(sizes, ", "), sizes.size() == 1 ? "," : "", "), }");
  const size_t preamble = kMagic.size() + 4;
  dict.append(kAlignment - 1 - (preamble + dict.size()) % kAlignment, ' ').append("\n");
  const char version_and_length[] = {1, 0, static_cast<char>(dict.size()),
                                     static_cast<char>(dict.size() >> 8)};
  return absl::StrCat(kMagic, std::string_view(version_and_length, 4), dict);
}

}  // namespace

absl::StatusOr<int64_t> ByteCount(std::span<const int64_t> sizes, int64_t element_size) {
  if (sizes.size() > kMaxRank) return Because("it has more than ", kMaxRank, " axes");
  int64_t bytes = element_size;
  for (const int64_t size : sizes) {
    if (__builtin_mul_overflow(bytes, size, &bytes)) {
      return Because("its header gives a shape that is impossibly large");
    }
  }
  return bytes;
}

absl::StatusOr<StoredArray> DecodeNpy(ByteReader read, uint64_t size) {
  GNOMON_ASSIGN_OR_RETURN(const Header header, ReadHeader(read, size));
  GNOMON_RETURN_IF_ERROR(CheckSize(header, size));
  GNOMON_ASSIGN_OR_RETURN(Tensor tensor, Tensor::Zeros(header.dtype, header.sizes));
  const std::span<char> bytes(static_cast<char*>(tensor.data()), tensor.byte_size());
  GNOMON_RETURN_IF_ERROR(read(bytes.data(), bytes.size()));
  Normalize(header, bytes);
  if (header.letters) return ToUtf8(tensor.elements<uint32_t>());
  if (header.fortran_order) {
    GNOMON_ASSIGN_OR_RETURN(tensor, FromFortranOrder(tensor));
  }
  return StoredArray{std::move(tensor), header.fortran_order};
}

absl::StatusOr<StoredArray> ReadNpy(const std::string& path, const Limits& limits) {
  GNOMON_ASSIGN_OR_RETURN(const std::string contents,
                          ReadFile(path, limits, &Limits::archive_bytes));
  size_t position = 0;
  const auto read = [&](char* buffer, size_t count) {
    position += contents.copy(buffer, count, position);
    return absl::OkStatus();
  };
  absl::StatusOr<StoredArray> array = DecodeNpy(read, contents.size());
  return array.ok() ? std::move(array) : Unreadable(path, array.status().message());
}

EncodedNpy EncodeNpy(const Value& array_or_string) {
  if (const std::string* text = array_or_string.text()) {
    std::u32string letters = FromUtf8(*text);
    if (letters.empty()) letters.push_back(0);
    std::string file = HeaderFor(absl::StrCat("<U", letters.size()), {});
    return {file.append(reinterpret_cast<const char*>(letters.data()), 4 * letters.size()), ""};
  }
  const Tensor& tensor = *array_or_string.tensor();
  const int width = SizeOf(tensor.dtype());
  const std::string_view kind = kKindLetters.substr(static_cast<size_t>(KindOf(tensor.dtype())), 1);
  return {HeaderFor(absl::StrCat(width == 1 ? "|" : "<", kind, width), tensor.sizes()),
          BytesOf(tensor)};
}

std::string_view BytesOf(const Tensor& tensor) {
  return {static_cast<const char*>(tensor.data()), static_cast<size_t>(tensor.byte_size())};
}

}  // namespace gnomon::cli
