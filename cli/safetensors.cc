#include "gnomon/cli/safetensors.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "gnomon/cli/file.h"
#include "gnomon/core/status_macros.h"
#include "nlohmann/json.hpp"

namespace gnomon::cli {
namespace {

using Json = nlohmann::ordered_json;

// The header is an object of objects that hold lists.
constexpr int kMaxNesting = 8;
constexpr size_t kLengthSize = sizeof(uint64_t);
constexpr std::string_view kMetadata = "__metadata__";
constexpr std::string_view kBrainFloat = "BF16";

using Spelling = std::pair<std::string_view, DType>;
constexpr Spelling kDTypes[] = {{"BOOL", kBool}, {"I8", kI8},        {"I16", kI16}, {"I32", kI32},
                                {"I64", kI64},   {"U8", kU8},        {"U16", kU16}, {"U32", kU32},
                                {"U64", kU64},   {"F16", kF16},      {"F32", kF32}, {"F64", kF64},
                                {"C64", kC64},   {kBrainFloat, kU16}};

template <typename... Parts>
absl::Status Because(const Parts&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

std::optional<std::vector<int64_t>> CountsIn(const Json& entry, const char* field) {
  if (!entry.contains(field) || !entry[field].is_array()) return std::nullopt;
  std::vector<int64_t> counts;
  for (const Json& count : entry[field]) {
    if (!count.is_number_unsigned() || count.get<int64_t>() < 0) return std::nullopt;
    counts.push_back(count.get<int64_t>());
  }
  return counts;
}

// A bfloat16 is the upper half of an f32.
absl::StatusOr<Tensor> Widened(const Tensor& halves) {
  GNOMON_ASSIGN_OR_RETURN(Tensor floats, Tensor::Zeros(kF32, halves.sizes()));
  std::ranges::transform(halves.elements<uint16_t>(), floats.elements<float>().begin(),
                         [](uint32_t half) { return std::bit_cast<float>(half << 16); });
  return floats;
}

absl::StatusOr<Tensor> Decode(const Json& entry, std::string_view data) {
  const auto sizes = CountsIn(entry, "shape");
  const auto offsets = CountsIn(entry, "data_offsets");
  if (!sizes || !offsets || offsets->size() != 2 || offsets->front() > offsets->back() ||
      !entry.contains("dtype") || !entry["dtype"].is_string()) {
    return Because("its header is malformed");
  }
  const auto& name = entry["dtype"].get_ref<const std::string&>();
  const auto* spelling = std::ranges::find(kDTypes, name, &Spelling::first);
  if (spelling == std::end(kDTypes)) {
    return Because("its dtype `", absl::CHexEscape(name.substr(0, 20)), "` is not one of NumPy's");
  }
  GNOMON_ASSIGN_OR_RETURN(const int64_t bytes, ByteCount(*sizes, SizeOf(spelling->second)));
  if (bytes != offsets->back() - offsets->front()) {
    return Because("it is inconsistent: its shape needs ", bytes, " bytes, but its offsets span ",
                   offsets->back() - offsets->front());
  }
  if (offsets->back() > std::ssize(data)) {
    return Because("it is truncated: its data ends at byte ", offsets->back(), ", but ",
                   data.size(), " follow the header");
  }
  GNOMON_ASSIGN_OR_RETURN(Tensor tensor,
                          Tensor::Zeros(spelling->second, {sizes->begin(), sizes->end()}));
  const std::span<char> elements(static_cast<char*>(tensor.data()), bytes);
  data.copy(elements.data(), bytes, offsets->front());
  if (tensor.dtype() == kBool) {
    for (char& byte : elements) byte = byte == 0 ? 0 : 1;
  }
  return name == kBrainFloat ? Widened(tensor) : tensor;
}

// Takes the header off `contents`.
absl::StatusOr<Json> ConsumeHeader(std::string_view& contents) {
  if (contents.starts_with("version https://git-lfs")) {
    return Because("it is a Git LFS pointer, and not the file itself");
  }
  if (contents.size() <= kLengthSize || contents[kLengthSize] != '{') {
    return Because("it is not a safetensors file");
  }
  uint64_t length = 0;
  std::memcpy(&length, contents.data(), kLengthSize);
  contents.remove_prefix(kLengthSize);
  if (length > contents.size()) return Because("it is truncated inside its header");
  std::set<std::string> names;
  absl::Status status;
  const auto inspect = [&](int depth, Json::parse_event_t event, const Json& parsed) {
    if (depth == 1 && event == Json::parse_event_t::key && !names.insert(parsed).second) {
      status.Update(Because("`", parsed.get<std::string>(), "` is there twice"));
    }
    return depth <= kMaxNesting;
  };
  Json header = Json::parse(contents.substr(0, length), inspect, /*allow_exceptions=*/false);
  contents.remove_prefix(length);
  GNOMON_RETURN_IF_ERROR(status);
  if (!header.is_object()) return Because("its header is not valid JSON");
  header.erase(kMetadata);
  return header;
}

// The format lays the arrays end to end, so any other offsets mean damage.
absl::Status CheckLayout(const Json& header, int64_t size) {
  std::vector<std::vector<int64_t>> ranges;
  for (const Json& entry : header) ranges.push_back(entry["data_offsets"]);
  std::ranges::sort(ranges);
  int64_t end = 0;
  for (const std::vector<int64_t>& range : ranges) {
    if (range.front() != std::exchange(end, range.back())) {
      return Because("it is inconsistent: its arrays overlap or leave a gap");
    }
  }
  return end == size ? absl::OkStatus() : Because("it holds more data than its header promises");
}

}  // namespace

absl::StatusOr<std::vector<NamedArray>> ReadSafetensors(const std::string& path,
                                                        const Limits& limits) {
  GNOMON_ASSIGN_OR_RETURN(const std::string contents,
                          ReadFile(path, limits, &Limits::archive_bytes));
  std::string_view data = contents;
  const absl::StatusOr<Json> header = ConsumeHeader(data);
  if (!header.ok()) return Unreadable(path, header.status().message());
  std::vector<NamedArray> arrays;
  for (const auto& [name, entry] : header->items()) {
    const absl::StatusOr<Tensor> tensor = Decode(entry, data);
    if (!tensor.ok()) {
      return Unreadable(absl::StrCat(name, "` in `", path), tensor.status().message());
    }
    arrays.push_back({name, {*tensor}});
  }
  const absl::Status layout = CheckLayout(*header, std::ssize(data));
  if (!layout.ok()) return Unreadable(path, layout.message());
  return arrays;
}

absl::Status WriteSafetensors(const std::string& path, std::span<const NamedArray> arrays) {
  Json header = Json::object();
  std::vector<const NamedArray*> by_width;
  for (const NamedArray& member : arrays) {
    const Tensor* tensor = member.array.value.tensor();
    if (tensor == nullptr || tensor->dtype() == kC128) {
      return Unwritable(path,
                        absl::StrCat("the format cannot hold `", member.name, "`, which is ",
                                     tensor == nullptr ? "a string" : "c128", "; a .npz can"));
    }
    const auto* spelling = std::ranges::find(kDTypes, tensor->dtype(), &Spelling::second);
    header[member.name] = {{"dtype", spelling->first}, {"shape", tensor->sizes()}};
    by_width.push_back(&member);
  }
  // The widest elements come first, so that each array is aligned.
  std::ranges::stable_sort(by_width, std::greater(), [](const NamedArray* member) {
    return SizeOf(member->array.value.tensor()->dtype());
  });
  std::vector<std::string_view> pieces(2);
  for (size_t offset = 0; const NamedArray* member : by_width) {
    const size_t bytes = pieces.emplace_back(BytesOf(*member->array.value.tensor())).size();
    header[member->name]["data_offsets"] = {offset, offset + bytes};
    offset += bytes;
  }
  std::string text = header.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.append(-text.size() % kLengthSize, ' ');
  const uint64_t length = text.size();
  pieces[0] = {reinterpret_cast<const char*>(&length), kLengthSize};
  pieces[1] = text;
  return WriteFile(path, pieces);
}

}  // namespace gnomon::cli
