#include "gnomon/cli/sources.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "gnomon/cli/file.h"
#include "gnomon/core/status_macros.h"

namespace gnomon::cli {
namespace {

namespace fs = std::filesystem;

bool IsFile(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

absl::Status AddFolder(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
       next.increment(error))
    entries.push_back(*next);
  if (error) return Unreadable(folder.string(), error.message());
  std::ranges::sort(entries);
  for (const fs::directory_entry& entry : entries) {
    const fs::path& path = entry.path();
    if (path.filename().string().starts_with('.')) continue;
    if (path.extension() == ".py" && IsFile(path))
      files.push_back(path.lexically_normal().string());
    if (entry.is_directory(error) && !entry.is_symlink(error) && !IsFile(path / "pyvenv.cfg")) {
      GNOMON_RETURN_IF_ERROR(AddFolder(path, files));
    }
  }
  return absl::OkStatus();
}

// Of a file that is too large, enough is read for the parser to say so, even if it is all CRLFs
// after a byte order mark.
std::shared_ptr<const Source> Load(const fs::path& path, const Limits& limits) {
  if (!IsFile(path)) return nullptr;
  const std::string name = path.lexically_normal().string();
  const absl::StatusOr<std::string> text = ReadStart(name, 2 * limits.source_bytes + 5);
  return text.ok() ? Source::FromText(name, *text) : nullptr;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> PythonFilesIn(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (fs::is_directory(path, error)) {
      GNOMON_RETURN_IF_ERROR(AddFolder(path, files));
    } else {
      files.push_back(path);
    }
  }
  return files;
}

InferOptions ImportsOf(const std::string& file, const Limits& limits) {
  std::error_code error;
  const fs::path beside = fs::path(file).parent_path();
  fs::path root = beside;
  fs::path inside = fs::path(file).filename();
  for (fs::path folder = fs::absolute(file, error).lexically_normal().parent_path();
       folder.has_relative_path() && IsFile(folder / "__init__.py");
       folder = folder.parent_path()) {
    root /= "..";
    inside = folder.filename() / inside;
  }
  return {.find_source = [=](std::string_view relative) { return Load(root / relative, limits); },
          .path = root == beside ? "" : inside.string(),
          .limits = limits};
}

absl::StatusOr<std::shared_ptr<const Source>> ReadSource(const std::string& path,
                                                         const Limits& limits) {
  GNOMON_ASSIGN_OR_RETURN(const std::string text, ReadFile(path, limits, &Limits::source_bytes));
  return Source::FromText(path, text);
}

}  // namespace gnomon::cli
