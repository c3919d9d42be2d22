#ifndef GNOMON_CLI_ARGUMENTS_H_
#define GNOMON_CLI_ARGUMENTS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "gnomon/abstract/value.h"
#include "gnomon/cli/npy.h"
#include "gnomon/cli/options.h"
#include "gnomon/core/value.h"
#include "gnomon/infer/infer.h"
#include "gnomon/pipeline/compilation.h"

namespace gnomon::cli {

// The entry's arguments, as `--arg` and `--inputs` give them: each has a type, a value, or both.
// A dotted name gives a part of one.
class GivenArguments {
 public:
  static absl::StatusOr<GivenArguments> Read(const Options& options);

  // Dotted names do not tell dicts from instances, nor from one dict whose keys have the dots. This
  // picks the first reading that the function of `input` accepts, or else the one that fits best.
  void ChooseReading(Input input);

  // Makes the integers and booleans that were given as values constants, so that they can be sizes.
  void FixIntegers() { fixes_integers_ = true; }

  // A value with no declared type has constant sizes, but its numbers are not constants.
  std::vector<Argument> Types() const;
  // In the same order. It fails if one has only a type.
  absl::StatusOr<std::vector<Value>> Values() const;

 private:
  enum class Reading : uint8_t { kDicts, kInstances, kFlat };

  struct Given {
    std::string key;
    std::string path;  // The dotted name.
    std::optional<AbstractValue> type;
    std::optional<Value> value;
    bool fortran_order = false;
    std::vector<Given> parts;  // In the order of their numbers if all are numbered.
  };

  absl::StatusOr<Given*> Find(const std::string& path);
  absl::Status AddFlag(const std::string& flag);
  absl::Status AddFile(const std::string& path, const std::string& file);
  absl::Status AddValue(const std::string& path, const StoredArray& stored);
  static absl::Status Arrange(Given& given);

  // As they are read: the parts, or else the leaves at any depth, with their keys.
  std::vector<std::pair<std::string, const Given*>> PartsOf(const Given& given) const;
  AbstractValue TypeOf(const Given& given) const;
  absl::StatusOr<Value> ValueOf(const Given& given) const;

  Given all_;
  Reading reading_ = Reading::kDicts;
  bool fixes_integers_ = false;
  Limits limits_;
};

}  // namespace gnomon::cli

#endif  // GNOMON_CLI_ARGUMENTS_H_
