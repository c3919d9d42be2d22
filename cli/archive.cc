#include "gnomon/cli/archive.h"

#include <cstddef>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gnomon/cli/file.h"
#include "gnomon/cli/npz.h"
#include "gnomon/cli/safetensors.h"

namespace gnomon::cli {
namespace {

void AddLeaves(const Value& value, const std::string& name, std::vector<NamedArray>& leaves) {
  if (value.is_none()) return;
  if (value.tuple() == nullptr) {
    leaves.push_back({name.empty() ? absl::StrCat(kPositionPrefix, 0) : name,
                      {value.number() != nullptr ? Tensor::Of(*value.number()) : value}});
    return;
  }
  const Value::Labels* labels = value.labels();
  const bool has_keys = labels != nullptr && labels->name != Value::Labels::kList;
  const std::string prefix = !name.empty() ? name + "."
                             : has_keys    ? ""
                                           : std::string(kPositionPrefix);
  for (size_t i = 0; i < value.tuple()->size(); ++i) {
    AddLeaves((*value.tuple())[i],
              has_keys ? absl::StrCat(prefix, Value::Labels::TextOf(labels->keys[i]))
                       : absl::StrCat(prefix, i),
              leaves);
  }
}

}  // namespace

bool IsSafetensors(std::string_view path) { return absl::EndsWithIgnoreCase(path, ".safetensors"); }

bool IsArchive(std::string_view path) {
  return IsSafetensors(path) || absl::EndsWithIgnoreCase(path, ".npz");
}

absl::StatusOr<std::vector<NamedArray>> ReadArchive(const std::string& path, const Limits& limits) {
  return IsSafetensors(path) ? ReadSafetensors(path, limits) : ReadNpz(path, limits);
}

absl::Status WriteArchive(const std::string& path, std::span<const NamedArray> arrays) {
  std::set<std::string_view> names;
  for (const NamedArray& member : arrays) {
    if (names.insert(member.name).second) continue;
    return Unwritable(path, absl::StrCat("two parts of the result are named `", member.name, "`"));
  }
  if (IsSafetensors(path)) return WriteSafetensors(path, arrays);
  if (!absl::EndsWithIgnoreCase(path, ".npy")) return WriteNpz(path, arrays);
  if (arrays.size() != 1) {
    return Unwritable(
        path, absl::StrCat("the result has ", arrays.size(), " arrays, so it needs a .npz"));
  }
  const EncodedNpy file = EncodeNpy(arrays.front().array.value);
  return WriteFile(path, {{file.head, file.elements}});
}

std::vector<NamedArray> NamedLeaves(const Value& value, const std::string& name) {
  std::vector<NamedArray> leaves;
  AddLeaves(value, name, leaves);
  return leaves;
}

}  // namespace gnomon::cli
