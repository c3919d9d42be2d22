#include "gnomon/core/limits.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace gnomon {
namespace {

struct Row {
  std::string_view name;
  Limits::Field field;
  int64_t ceiling;
};

constexpr int64_t kAmple = int64_t{1} << 46;

constexpr Row kRows[] = {
    // Offsets and node ids have 32 bits, and one byte can make a few nodes.
    {"source-bytes", &Limits::source_bytes, int64_t{1} << 29},
    // The parser recurses on its caller's stack.
    {"nesting", &Limits::nesting, Limits().nesting},
    {"call-depth", &Limits::call_depth, kAmple},
    {"instantiations", &Limits::instantiations, kAmple},
    {"steps", &Limits::steps, kAmple},
    {"type-size", &Limits::type_size, int64_t{1} << 30},
    {"dimension-size", &Limits::dimension_size, 1 << 14},
    {"array-bytes", &Limits::array_bytes, kAmple},
    {"archive-bytes", &Limits::archive_bytes, kAmple},
};

}  // namespace

absl::Status Limits::Set(std::string_view name, int64_t value) {
  const Row* row = std::ranges::find(kRows, name, &Row::name);
  if (row == std::end(kRows)) {
    const auto add_name = [](std::string* text, const Row& one) { text->append(one.name); };
    return absl::InvalidArgumentError(absl::StrCat("there is no limit `", name, "`; there are ",
                                                   absl::StrJoin(kRows, ", ", add_name)));
  }
  this->*row->field = value;
  return Validate();
}

absl::Status Limits::Validate() const {
  for (const auto& [name, field, ceiling] : kRows) {
    if (this->*field >= 1 && this->*field <= ceiling) continue;
    return absl::InvalidArgumentError(
        absl::StrCat("the limit `", name, "` must be from 1 to ", ceiling));
  }
  return absl::OkStatus();
}

std::string Limits::Exceeding(Field field, std::string_view unit) const {
  return absl::StrCat("more than ", this->*field, " ", unit, " (the limit `",
                      std::ranges::find(kRows, field, &Row::field)->name, "`)");
}

}  // namespace gnomon
