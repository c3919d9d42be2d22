#include "gnomon/cli/npz.h"

#include <zip.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gnomon/cli/file.h"
#include "gnomon/core/status_macros.h"

namespace gnomon::cli {
namespace {

template <auto kRelease>
struct Releaser {
  void operator()(auto* handle) const { kRelease(handle); }
};
using Archive = std::unique_ptr<zip_t, Releaser<zip_discard>>;
using Member = std::unique_ptr<zip_file_t, Releaser<zip_fclose>>;
using Buffer = std::unique_ptr<zip_source_t, Releaser<zip_source_free>>;

// libzip writes nothing for an archive with no members, so this is its end record.
constexpr char kEmptyArchive[22] = {'P', 'K', 5, 6};

absl::Status Damaged(std::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat("it is damaged (", cause, ")"));
}

// libzip checks the checksum when it reaches the end.
absl::Status ReadToEnd(zip_file_t* member) {
  std::array<char, 1> extra{};
  const int64_t count = zip_fread(member, extra.data(), extra.size());
  if (count > 0) return absl::InvalidArgumentError("it holds more data than its header promises");
  return count == 0 ? absl::OkStatus() : Damaged(zip_file_strerror(member));
}

absl::StatusOr<StoredArray> ReadMember(zip_t* archive, const zip_stat_t& info) {
  const Member member(zip_fopen_index(archive, info.index, 0));
  if (member == nullptr) return absl::InvalidArgumentError(zip_strerror(archive));
  const auto read = [&](char* buffer, size_t count) {
    for (size_t done = 0; done < count;) {
      const int64_t step = zip_fread(member.get(), buffer + done, count - done);
      if (step < 0) return Damaged(zip_file_strerror(member.get()));
      if (step == 0) return absl::InvalidArgumentError("it is truncated");
      done += step;
    }
    return absl::OkStatus();
  };
  GNOMON_ASSIGN_OR_RETURN(StoredArray array, DecodeNpy(read, info.size));
  GNOMON_RETURN_IF_ERROR(ReadToEnd(member.get()));
  return array;
}

// libzip's own errors do not tell a missing file from a lone array or from half an archive.
absl::Status WhyUnopened(const std::string& path) {
  constexpr int64_t kLongestSignature = 9;
  GNOMON_ASSIGN_OR_RETURN(const std::string contents, ReadStart(path, kLongestSignature));
  if (contents.starts_with("PK")) return Unreadable(path, "the archive is truncated or damaged");
  if (contents.starts_with("\x93NUMPY")) {
    return Unreadable(path, "it is one array and not an archive; --arg NAME=@FILE reads one");
  }
  if (contents.size() > 8 && contents[8] == '{') {
    return Unreadable(path,
                      "it looks like a safetensors file, so its name must end in .safetensors");
  }
  if (contents.starts_with('\x80')) {
    return Unreadable(path, "it is pickled, and pickles are never loaded");
  }
  return Unreadable(path, "it is not a NumPy archive (.npz)");
}

// `file` and the array must stay until the archive is closed.
bool AddMember(zip_t* archive, const NamedArray& member, EncodedNpy& file) {
  file = EncodeNpy(member.array.value);
  const auto fragment = [](std::string_view bytes) {
    // libzip only reads them.
    return zip_buffer_fragment_t{reinterpret_cast<uint8_t*>(const_cast<char*>(bytes.data())),
                                 bytes.size()};
  };
  const zip_buffer_fragment_t fragments[] = {fragment(file.head), fragment(file.elements)};
  Buffer source(zip_source_buffer_fragment(archive, fragments, 2, 0));
  if (source == nullptr) return false;
  const std::string name = member.name + ".npy";
  const int64_t index = zip_file_add(archive, name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
  if (index < 0) return false;
  zip_source_keep(source.get());
  return zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0;
}

// Builds the archive in memory, so that one routine makes every output file appear whole.
absl::StatusOr<std::string> Encode(std::span<const NamedArray> arrays) {
  if (arrays.empty()) return std::string(kEmptyArchive, sizeof kEmptyArchive);
  const absl::Status no_memory = absl::ResourceExhaustedError("there is not enough memory");
  const Buffer buffer(zip_source_buffer_create(nullptr, 0, 0, nullptr));
  if (buffer == nullptr) return no_memory;
  Archive archive(zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr));
  if (archive == nullptr) return no_memory;
  zip_source_keep(buffer.get());

  std::vector<EncodedNpy> files(arrays.size());
  bool added = true;
  for (size_t i = 0; i < arrays.size() && added; ++i) {
    added = AddMember(archive.get(), arrays[i], files[i]);
  }
  if (!added || zip_close(archive.get()) != 0) {
    return absl::InvalidArgumentError(zip_strerror(archive.get()));
  }
  std::ignore = archive.release();  // Closing it freed it.

  zip_stat_t info;
  if (zip_source_stat(buffer.get(), &info) != 0 || zip_source_open(buffer.get()) != 0) {
    return no_memory;
  }
  std::string bytes(info.size, '\0');
  if (zip_source_read(buffer.get(), bytes.data(), bytes.size()) != std::ssize(bytes))
    return no_memory;
  return bytes;
}

}  // namespace

absl::StatusOr<std::vector<NamedArray>> ReadNpz(const std::string& path, const Limits& limits) {
  const Archive archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr));
  if (archive == nullptr) return WhyUnopened(path);
  std::vector<NamedArray> arrays;
  absl::flat_hash_set<std::string> names;
  uint64_t room = limits.archive_bytes;
  for (int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
    zip_stat_t info;
    if (zip_stat_index(archive.get(), index, 0, &info) != 0) {
      return Unreadable(path, zip_strerror(archive.get()));
    }
    // What zipping a folder of arrays adds to them.
    if (absl::EndsWith(info.name, "/") || absl::StartsWith(info.name, "__MACOSX/")) continue;
    if (info.size > room) {
      return Unreadable(path, "it holds " + limits.Exceeding(&Limits::archive_bytes, "bytes"));
    }
    room -= info.size;
    std::string name(absl::StripSuffix(info.name, ".npy"));
    absl::StatusOr<StoredArray> array = ReadMember(archive.get(), info);
    if (!names.insert(name).second) {
      array = absl::InvalidArgumentError("it is there twice");
    }
    if (!array.ok())
      return Unreadable(absl::StrCat(name, "` in `", path), array.status().message());
    arrays.push_back({std::move(name), *std::move(array)});
  }
  return arrays;
}

absl::Status WriteNpz(const std::string& path, std::span<const NamedArray> arrays) {
  const absl::StatusOr<std::string> bytes = Encode(arrays);
  return bytes.ok() ? WriteFile(path, {{*bytes}}) : Unwritable(path, bytes.status().message());
}

}  // namespace gnomon::cli
