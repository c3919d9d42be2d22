#include "gnomon/cli/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <memory>
#include <new>

#include "absl/strings/str_cat.h"

namespace gnomon::cli {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Each of these leaves the reason for a failure in `errno`.

bool WriteAll(const File& file, std::span<const std::string_view> pieces) {
  if (file == nullptr) return false;
  for (const std::string_view piece : pieces) {
    if (!piece.empty()) std::fwrite(piece.data(), 1, piece.size(), file.get());
  }
  return std::fflush(file.get()) == 0 && std::ferror(file.get()) == 0;
}

bool WriteInPlace(const std::string& path, std::span<const std::string_view> pieces) {
  return WriteAll(File(std::fopen(path.c_str(), "wb"), std::fclose), pieces);
}

// The draft has no name until it is whole, so that a kill leaves nothing behind. Not every file
// system can do that.
bool WriteDraft(const std::string& draft, const struct stat* old,
                std::span<const std::string_view> pieces) {
  constexpr mode_t kAnyone = 0666;
  const std::filesystem::path folder = std::filesystem::path(draft).replace_filename(".");
  const bool can_link = access("/proc/self/fd", X_OK) == 0;
  const int unnamed = can_link ? open(folder.c_str(), O_TMPFILE | O_WRONLY, kAnyone) : -1;
  const File file(unnamed >= 0 ? fdopen(unnamed, "wb") : std::fopen(draft.c_str(), "wbx"),
                  std::fclose);
  if (file != nullptr && old != nullptr) fchmod(fileno(file.get()), old->st_mode);
  if (!WriteAll(file, pieces) || fsync(fileno(file.get())) != 0) return false;
  return unnamed < 0 || linkat(AT_FDCWD, absl::StrCat("/proc/self/fd/", unnamed).c_str(), AT_FDCWD,
                               draft.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool WriteAndRename(const std::string& path, const struct stat* old,
                    std::span<const std::string_view> pieces) {
  const std::string draft = absl::StrCat(path, ".", getpid(), ".tmp");
  if (WriteDraft(draft, old, pieces) && std::rename(draft.c_str(), path.c_str()) == 0) return true;
  const int reason = errno;
  std::remove(draft.c_str());
  errno = reason;
  return false;
}

bool Write(const std::string& path, std::span<const std::string_view> pieces) {
  struct stat old = {};
  if (stat(path.c_str(), &old) != 0) return WriteAndRename(path, nullptr, pieces);
  if (!S_ISREG(old.st_mode)) return WriteInPlace(path, pieces);
  // A symbolic link stays one.
  const std::unique_ptr<char, void (*)(void*)> target(realpath(path.c_str(), nullptr), std::free);
  return target != nullptr && WriteAndRename(target.get(), &old, pieces);
}

}  // namespace

absl::Status Unreadable(std::string_view path, std::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat("cannot read `", path, "`: ", reason));
}

absl::Status Unwritable(std::string_view path, std::string_view reason) {
  return absl::InvalidArgumentError(absl::StrCat("cannot write `", path, "`: ", reason));
}

absl::StatusOr<std::string> ReadStart(const std::string& path, int64_t bytes) {
  const File file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (file == nullptr) return Unreadable(path, std::strerror(errno));
  std::string contents;
  std::array<char, 1 << 14> block{};
  try {
    while (const size_t count =
               std::fread(block.data(), 1,
                          std::min(std::ssize(block), bytes - std::ssize(contents)), file.get())) {
      contents.append(block.data(), count);
    }
  } catch (const std::bad_alloc&) {
    return Unreadable(path, "there is not enough memory");
  }
  if (std::ferror(file.get()) != 0) return Unreadable(path, std::strerror(errno));
  return contents;
}

absl::StatusOr<std::string> ReadFile(const std::string& path, const Limits& limits,
                                     Limits::Field limit) {
  // A pipe has no size until it is read.
  if (struct stat info = {}; stat(path.c_str(), &info) != 0 || info.st_size <= limits.*limit) {
    absl::StatusOr<std::string> contents = ReadStart(path, limits.*limit + 1);
    if (!contents.ok() || std::ssize(*contents) <= limits.*limit) return contents;
  }
  return Unreadable(path, "it has " + limits.Exceeding(limit, "bytes"));
}

absl::Status WriteFile(const std::string& path, std::span<const std::string_view> pieces) {
  return Write(path, pieces) ? absl::OkStatus() : Unwritable(path, std::strerror(errno));
}

}  // namespace gnomon::cli
