// Compiles and runs programs for judge.py. Each line of its input is a request in JSON, and each
// line of its output the answer. Being a process of its own, it can crash and be blamed for it.

#include <chrono>
#include <cstring>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/escaping.h"
#include "gnomon/abstract/parser.h"
#include "gnomon/backend/native/native.h"
#include "gnomon/backend/reference/reference.h"
#include "gnomon/check/check.h"
#include "gnomon/pipeline/pipeline.h"
#include "nlohmann/json.hpp"

namespace gnomon {
namespace {

using Json = nlohmann::json;

constexpr auto kTimeForACall = std::chrono::seconds(10);

// A Python number is an array whose shape is null.
Value Decode(const Json& json) {
  const DType dtype = DTypeNamed(json["dtype"].get<std::string>()).value();
  std::string bytes;
  CHECK(absl::HexStringToBytes(json["bytes"].get<std::string>(), &bytes));
  if (json["shape"].is_null()) return Value::PythonNumber(Number::Load(dtype, bytes.data()));
  const std::vector<int64_t> sizes = json["shape"];
  Tensor tensor = Tensor::Zeros(dtype, {sizes.begin(), sizes.end()}).value();
  std::memcpy(tensor.data(), bytes.data(), bytes.size());
  return tensor;
}

Json Encode(const Value& value) {
  if (const Number* number = value.number()) {
    return {{"dtype", NumPyNameOf(number->dtype())},
            {"shape", nullptr},
            {"bytes", absl::BytesToHexString(number->bytes())}};
  }
  if (const Tensor* tensor = value.tensor()) {
    const std::string_view bytes(static_cast<const char*>(tensor->data()), tensor->byte_size());
    return {{"dtype", NumPyNameOf(tensor->dtype())},
            {"shape", std::vector(tensor->sizes().begin(), tensor->sizes().end())},
            {"bytes", absl::BytesToHexString(bytes)}};
  }
  if (value.tuple() == nullptr) return nullptr;
  Json parts = Json::array();
  for (const Value& part : *value.tuple()) parts.push_back(Encode(part));
  return parts;
}

Json Encode(const std::vector<Diagnostic>& diagnostics) {
  Json errors = Json::array();
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity != Severity::kError) continue;
    const auto [line, column] = diagnostic.span.position();
    errors.push_back({{"code", InfoOf(diagnostic.code).name},
                      {"line", line},
                      {"columns", {column - 1, column - 1 + diagnostic.span.text().size()}},
                      {"message", diagnostic.message}});
  }
  return errors;
}

Json Encode(const absl::Status& status) {
  const std::optional<Code> code = CodeOf(status);
  const std::string_view other = absl::IsDeadlineExceeded(status) ? "timeout" : "internal";
  return {{"fault", code ? InfoOf(*code).name : other}, {"message", status.message()}};
}

// The type as Python can hold a value against it: a union is a dict, and an array has its formulas.
Json Encode(const AbstractValue& type) {
  Json parts = Json::array();
  for (const AbstractValue& part : type.Children()) parts.push_back(Encode(part));
  if (type.Is<abstract::Union>()) return {{"members", parts}};
  if (type.Is<abstract::List>()) return {{"element", parts.front()}};
  if (type.Is<abstract::Tuple>() || type.Is<abstract::Record>()) return parts;
  if (const auto* scalar = type.As<abstract::Scalar>(); scalar != nullptr && !scalar->weak) {
    return {{"dtype", NumPyNameOf(scalar->dtype)}, {"shape", parts}};
  }
  const auto* array = type.As<abstract::Array>();
  if (array == nullptr) return type.ToString();
  for (const Dim& size : array->shape) parts.push_back(size.ToString());
  return {{"dtype", NumPyNameOf(array->dtype)}, {"shape", parts}};
}

// For each call, its result and then its arguments as it leaves them; or its fault.
Json RunAll(const Pipeline& pipeline, const Compilation& inferred, const Json& calls) {
  const Stage recall = {"infer", [&](Compilation& compilation) {
                          compilation.program = inferred.program;
                          return absl::OkStatus();
                        }};
  const absl::StatusOr<Compiled> compiled =
      pipeline.Without("parse").Replace("infer", recall).WithVerifier().Run(inferred.input);
  Json outcomes = Json::array();
  for (const Json& call : calls) {
    Value::Tuple arguments;
    for (const Json& argument : call) arguments.push_back(Decode(argument));
    const CallOptions options = {.deadline = std::chrono::steady_clock::now() + kTimeForACall};
    const absl::StatusOr<Value> result =
        compiled.ok() ? compiled->Call(arguments, options) : compiled.status();
    outcomes.push_back(result.ok() ? Encode(Value::TupleOf({*result, Value::TupleOf(arguments)}))
                                   : Encode(result.status()));
  }
  return outcomes;
}

class Driver {
 public:
  Json Answer(const Json& request) const {
    Input input = {.source = Source::FromText("program.py", request["source"].get<std::string>()),
                   .entry = "main"};
    for (const std::string type : request["types"]) input.argspec.emplace_back(*ParseType(type));
    const CheckReport report = CheckFunction(input.source, input.entry, input.argspec).value();
    const Compilation inferred = Pipeline::Analysis().Inspect(input);
    Json answer = {{"check", Encode(report.diagnostics)}, {"errors", Encode(inferred.diagnostics)}};
    if (!inferred.program) return answer;

    const Json& calls = request["calls"];
    answer["type"] = Encode(inferred.program->signature.result);
    answer["runs"] = {{"unoptimized", RunAll(reference_.Without("optimize"), inferred, calls)},
                      {"reference", RunAll(reference_, inferred, calls)},
                      {"native", RunAll(native_, inferred, calls)}};
    if (request["wrt"].empty()) return answer;
    const Stage gradient = GradWrap({.wrt = request["wrt"], .sensitivity = false});
    const Pipeline& chosen = request["gradient_on"] == "native" ? native_ : reference_;
    answer["gradients"] = RunAll(chosen.InsertAfter("infer", gradient), inferred, calls);
    return answer;
  }

 private:
  Pipeline reference_ = Pipeline::For(ReferenceBackend());
  Pipeline native_ = Pipeline::For(NativeBackend({.threads = 1}));
};

}  // namespace
}  // namespace gnomon

int main() {  // NOLINT(bugprone-exception-escape): a malformed request should end it.
  const gnomon::Driver driver;
  for (std::string line; std::getline(std::cin, line);) {
    std::cout << driver.Answer(nlohmann::json::parse(line)) << '\n' << std::flush;
  }
}
