#include "gnomon/cli/arguments.h"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gnomon/abstract/lattice.h"
#include "gnomon/abstract/parser.h"
#include "gnomon/cli/archive.h"
#include "gnomon/cli/literal.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/infer/open_record.h"
#include "gnomon/pipeline/pipeline.h"

namespace gnomon::cli {
namespace {

// Far beyond any model, and within what a result may have.
constexpr int kMaxNesting = 32;

// A string stays a constant, since it has no form at run time.
AbstractValue BroadenNumbers(const AbstractValue& type, bool keeps_integers) {
  if (const auto* scalar = type.As<abstract::Scalar>()) {
    return keeps_integers && scalar->weak && !IsInexact(scalar->dtype) ? type : Broaden(type);
  }
  return type.MapChildren(
      [&](const AbstractValue& part) { return BroadenNumbers(part, keeps_integers); });
}

// `np.load` would keep the file's order, which decides whether a `reshape` is a view.
AbstractValue InFortranOrder(const AbstractValue& type) {
  if (!type.Is<abstract::Array>()) return type;
  abstract::Array array = *type.As<abstract::Array>();
  std::vector<int> order(array.shape.size());
  std::iota(order.rbegin(), order.rend(), 0);
  array.layout = Layout::WithOrder(std::move(order));
  return AbstractValue::Of(std::move(array));
}

absl::Status BadFlag(const std::string& name, std::string_view text, const absl::Status& as_type) {
  std::string reason(as_type.message());
  if (text.find_first_of("+-.0123456789'\"[{") == 0) {
    reason =
        absl::StrCat("`", text.substr(0, 200), "` is not a Python literal that Gnomon can hold");
  } else if (!text.empty() && text.find_first_of("[(|") == std::string_view::npos) {
    absl::StrAppend(&reason, "; a string needs quotes, as in --arg \"", name, "='", text, "'\"");
  }
  return absl::InvalidArgumentError(absl::StrCat("--arg ", name, ": ", reason));
}

absl::Status Faulty(const std::string& path, std::string_view fault) {
  return absl::InvalidArgumentError(absl::StrCat("the argument `", path, "` ", fault));
}

bool IsNumber(std::string_view key) {
  return !key.empty() && std::ranges::all_of(key, absl::ascii_isdigit) &&
         (key.size() == 1 || key.front() != '0');
}

// How badly the function takes to a reading of its arguments. Among equals, a missing attribute
// speaks against the reading that has no instances.
int CountMisfits(const Compilation& compilation, bool has_instances) {
  if (!IsProgramFault(compilation.status)) return std::numeric_limits<int>::max();
  int count = 0;
  for (const Diagnostic& diagnostic : compilation.diagnostics) {
    if (diagnostic.code == Code::kNoAttribute) count += has_instances ? 2 : 3;
    if (diagnostic.code == Code::kMissingKey || diagnostic.code == Code::kTypeMismatch) count += 2;
  }
  return count;
}

}  // namespace

absl::StatusOr<GivenArguments> GivenArguments::Read(const Options& options) {
  GivenArguments arguments;
  arguments.limits_ = options.limits;
  if (!options.inputs.empty()) {
    GNOMON_ASSIGN_OR_RETURN(const std::vector<NamedArray> arrays,
                            ReadArchive(options.inputs, options.limits));
    for (const auto& [name, array] : arrays) {
      if (name.empty()) return absl::InvalidArgumentError("an input array has no name");
      GNOMON_RETURN_IF_ERROR(arguments.AddValue(name, array));
    }
  }
  for (const std::string& flag : options.arguments) GNOMON_RETURN_IF_ERROR(arguments.AddFlag(flag));
  for (Given& given : arguments.all_.parts) GNOMON_RETURN_IF_ERROR(Arrange(given));
  return arguments;
}

absl::StatusOr<GivenArguments::Given*> GivenArguments::Find(const std::string& path) {
  if (std::ranges::count(path, '.') > kMaxNesting) {
    return Faulty(path.substr(0, 40) + "...", "is nested too deeply");
  }
  Given* given = &all_;
  for (const std::string_view key : absl::StrSplit(path, '.')) {
    if (key.empty()) return Faulty(path, "has an empty key in its name");
    // The parts of one structure mostly come together, so the latest is the likeliest.
    const auto found = std::find_if(given->parts.rbegin(), given->parts.rend(),
                                    [&](const Given& part) { return part.key == key; });
    given = found != given->parts.rend()
                ? &*found
                : &given->parts.emplace_back(std::string(key),
                                             path.substr(0, key.data() + key.size() - path.data()));
  }
  return given;
}

absl::Status GivenArguments::AddFlag(const std::string& flag) {
  const size_t equals = flag.find('=');
  const std::string name(absl::StripAsciiWhitespace(std::string_view(flag).substr(0, equals)));
  if (equals == std::string::npos || name.empty()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--arg ", flag, ": expected NAME=TYPE, NAME=LITERAL or NAME=@FILE.npy"));
  }
  const std::string text = flag.substr(equals + 1);
  if (text.starts_with('@')) return AddFile(name, text.substr(1));
  if (std::optional<Value> literal = ParseLiteral(text)) return AddValue(name, {*literal});
  absl::StatusOr<AbstractValue> type = ParseType(text);
  if (!type.ok()) return BadFlag(name, text, type.status());
  GNOMON_ASSIGN_OR_RETURN(Given* const given, Find(name));
  return std::exchange(given->type, *std::move(type)) ? Faulty(name, "has two types")
                                                      : absl::OkStatus();
}

// An archive is a structure. Arrays that were saved with no names are a list, or one alone itself.
absl::Status GivenArguments::AddFile(const std::string& path, const std::string& file) {
  if (!IsArchive(file)) {
    GNOMON_ASSIGN_OR_RETURN(const StoredArray array, ReadNpy(file, limits_));
    return AddValue(path, array);
  }
  GNOMON_ASSIGN_OR_RETURN(const std::vector<NamedArray> arrays, ReadArchive(file, limits_));
  if (arrays.empty()) return AddValue(path, {Value::DictOf({})});
  const bool is_numbered = std::ranges::all_of(arrays, [](const NamedArray& member) {
    std::string_view key = std::string_view(member.name).substr(0, member.name.find('.'));
    return absl::ConsumePrefix(&key, kPositionPrefix) && IsNumber(key);
  });
  for (const auto& [name, array] : arrays) {
    const std::string key = is_numbered ? name.substr(kPositionPrefix.size()) : name;
    const bool is_alone = is_numbered && arrays.size() == 1 && key == "0";
    GNOMON_RETURN_IF_ERROR(AddValue(is_alone ? path : absl::StrCat(path, ".", key), array));
  }
  return absl::OkStatus();
}

absl::Status GivenArguments::AddValue(const std::string& path, const StoredArray& stored) {
  GNOMON_ASSIGN_OR_RETURN(Given* const given, Find(path));
  given->fortran_order = stored.fortran_order;
  return std::exchange(given->value, stored.value) ? Faulty(path, "has two values")
                                                   : absl::OkStatus();
}

absl::Status GivenArguments::Arrange(Given& given) {
  if (given.value && !given.parts.empty()) {
    return Faulty(given.path,
                  absl::StrCat("has a value, and also a part `", given.parts.front().path, "`"));
  }
  if (std::ranges::all_of(given.parts, IsNumber, &Given::key)) {
    std::ranges::sort(given.parts, {}, [](const Given& part) {
      return std::pair(part.key.size(), std::string_view(part.key));
    });
  }
  for (Given& part : given.parts) GNOMON_RETURN_IF_ERROR(Arrange(part));
  return absl::OkStatus();
}

void GivenArguments::ChooseReading(Input input) {
  if (std::ranges::all_of(all_.parts, [](const Given& given) { return given.parts.empty(); }))
    return;
  std::pair best(std::numeric_limits<int>::max(), Reading::kDicts);
  for (const Reading reading : {Reading::kDicts, Reading::kInstances, Reading::kFlat}) {
    reading_ = reading;
    input.argspec = Types();
    const Compilation compilation = Pipeline::Analysis().WithLimits(limits_).Inspect(input);
    // Parts that contradict an annotation are the caller's fault under any reading.
    const bool is_call_fault = reading == Reading::kDicts && !IsProgramFault(compilation.status);
    if (compilation.status.ok() || is_call_fault) return;
    const int misfits = CountMisfits(compilation, reading == Reading::kInstances);
    // One key that a flat dict lacks hides every mistake below it, so its count means little.
    if (reading != Reading::kFlat || misfits == 0) best = std::min(best, {misfits, reading});
  }
  reading_ = best.second;
}

std::vector<std::pair<std::string, const GivenArguments::Given*>> GivenArguments::PartsOf(
    const Given& given) const {
  std::vector<std::pair<std::string, const Given*>> parts;
  for (const Given& part : given.parts) {
    if (reading_ != Reading::kFlat || part.parts.empty() || part.type) {
      parts.emplace_back(part.key, &part);
      continue;
    }
    for (const auto& [key, leaf] : PartsOf(part)) parts.emplace_back(part.key + "." + key, leaf);
  }
  return parts;
}

AbstractValue GivenArguments::TypeOf(const Given& given) const {
  if (given.type || given.parts.empty()) {
    const AbstractValue type =
        given.type ? *given.type
                   : BroadenNumbers(AbstractOf(given.value.value_or(Value())), fixes_integers_);
    return given.fortran_order ? InFortranOrder(type) : type;
  }
  abstract::Record record{std::string(reading_ == Reading::kInstances ? kAsDefined : kAsAnnotated)};
  for (const auto& [key, part] : PartsOf(given)) {
    record.keys.push_back(key);
    record.fields.push_back(TypeOf(*part));
  }
  return AbstractValue::Of(std::move(record));
}

absl::StatusOr<Value> GivenArguments::ValueOf(const Given& given) const {
  if (given.value) return *given.value;
  if (given.parts.empty()) {
    return Faulty(given.path,
                  absl::StrCat("has a type but no value; give one in --inputs, or with --arg ",
                               given.path, "=LITERAL or --arg ", given.path, "=@FILE.npy"));
  }
  std::vector<std::pair<std::string, Value>> entries;
  Value::Tuple elements;
  for (const auto& [key, part] : PartsOf(given)) {
    GNOMON_ASSIGN_OR_RETURN(const Value value, ValueOf(*part));
    if (key == absl::StrCat(entries.size())) elements.push_back(value);
    entries.emplace_back(key, value);
  }
  return elements.size() == entries.size() ? Value::ListOf(elements) : Value::DictOf(entries);
}

std::vector<Argument> GivenArguments::Types() const {
  std::vector<Argument> types;
  for (const Given& given : all_.parts) types.emplace_back(given.key, TypeOf(given));
  return types;
}

absl::StatusOr<std::vector<Value>> GivenArguments::Values() const {
  std::vector<Value> values;
  for (const Given& given : all_.parts) {
    GNOMON_ASSIGN_OR_RETURN(values.emplace_back(), ValueOf(given));
  }
  return values;
}

}  // namespace gnomon::cli
