#include "gnomon/cli/commands.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gnomon/backend/catalogue.h"
#include "gnomon/backend/stablehlo/stablehlo.h"
#include "gnomon/cli/archive.h"
#include "gnomon/cli/arguments.h"
#include "gnomon/cli/backends.h"
#include "gnomon/cli/check.h"
#include "gnomon/cli/cotangent.h"
#include "gnomon/cli/file.h"
#include "gnomon/cli/inspect.h"
#include "gnomon/cli/report.h"
#include "gnomon/cli/sources.h"
#include "gnomon/core/format.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/debug/find_nan.h"
#include "gnomon/debug/prompt.h"
#include "gnomon/debug/stages.h"
#include "gnomon/pipeline/check_gradient.h"
#include "gnomon/pipeline/pipeline.h"
#include "gnomon/transform/silence.h"

namespace gnomon::cli {
namespace {

bool IsError(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::kError; }

absl::StatusOr<Value> Cloned(const Value& value) {
  if (value.tensor() != nullptr) return value.tensor()->Clone();
  if (value.tuple() == nullptr) return value;
  Value::Tuple parts;
  for (const Value& part : *value.tuple()) {
    GNOMON_ASSIGN_OR_RETURN(parts.emplace_back(), Cloned(part));
  }
  if (value.labels() == nullptr) return Value::TupleOf(std::move(parts));
  return Value::RecordOf(std::make_shared<Value::Labels>(*value.labels()), std::move(parts));
}

// One command, from reading its files to its exit status.
class Invocation {
 public:
  explicit Invocation(const Options& options) : options_(options) {}

  ExitStatus Execute() {
    absl::Status status = Dispatch();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      status.Update(absl::InvalidArgumentError("cannot write to standard output"));
    }
    const ExitStatus exit_status = Conclude(status);
    if (options_.timings && !timings_.empty()) Print(stderr, TimingsText(timings_));
    return exit_status;
  }

 private:
  absl::Status Dispatch() {
    if (options_.command == Command::kBackends) {
      Print(stdout, BackendsText());
      return absl::OkStatus();
    }
    if (options_.command == Command::kCheck || options_.command == Command::kExplain) {
      GNOMON_ASSIGN_OR_RETURN(
          verdict_, options_.command == Command::kCheck ? Check(options_) : Explain(options_));
      return absl::OkStatus();
    }
    GNOMON_ASSIGN_OR_RETURN(backend_, ChosenBackend());
    const InferOptions imports = ImportsOf(options_.file, options_.limits);
    GNOMON_ASSIGN_OR_RETURN(const auto source, ReadSource(options_.file, options_.limits));
    GNOMON_ASSIGN_OR_RETURN(arguments_, GivenArguments::Read(options_));
    if (!backend_->capabilities().symbolic_sizes) arguments_.FixIntegers();
    input_ = {.source = source,
              .entry = options_.function,
              .find_source = imports.find_source,
              .path = imports.path};
    arguments_.ChooseReading(input_);
    input_.argspec = arguments_.Types();
    if (Looks()) return Look();
    if (options_.command == Command::kExport) return Export();
    if (options_.command == Command::kDump) return Dump();
    return options_.command == Command::kRun ? Run() : Grad();
  }

  absl::StatusOr<std::shared_ptr<const Backend>> ChosenBackend() const {
    if (options_.command == Command::kExport) return StableHloBackend({options_.capacity});
    return FindBackend(options_.backend, {options_.threads, options_.device});
  }

  ExitStatus Conclude(const absl::Status& status) const {
    if (status.ok()) return verdict_;
    if (IsProgramFault(status)) {
      if (!errors_shown_) Print(stderr, absl::StrCat(status.message(), "\n"));
      return kProgramFault;
    }
    const bool ours = absl::IsInternal(status);
    Print(stderr,
          absl::StrCat("gnomon: ", ours ? "internal " : "", "error: ", status.message(), "\n"));
    return ours ? kInternalFault : kCallFault;
  }

  absl::StatusOr<Compilation> CompileUpTo(std::string_view stage) {
    if (stage == "grad-wrap" && options_.wrt.empty()) {
      return absl::InvalidArgumentError("the stage `grad-wrap` is there only with --wrt");
    }
    return Compile(Stages().StopAfter(stage));
  }

  absl::Status Dump() {
    GNOMON_ASSIGN_OR_RETURN(const Compilation compilation, CompileUpTo(options_.after));
    Print(stdout, compilation.Dump());
    return absl::OkStatus();
  }

  bool Looks() const {
    return options_.command == Command::kTrace || options_.command == Command::kGraph ||
           options_.tree;
  }

  absl::Status Look() {
    const absl::StatusOr<std::vector<Value>> values = arguments_.Values();
    if (options_.command == Command::kTrace) GNOMON_RETURN_IF_ERROR(values.status());
    GNOMON_ASSIGN_OR_RETURN(Compilation done,
                            CompileUpTo(options_.after.empty() ? "optimize" : options_.after));
    if (done.compiled) done.program = done.compiled->program();
    if (!done.program) return absl::InvalidArgumentError("there is no typed graph before `infer`");
    return Inspect(options_, *std::move(done.program),
                   values.ok() && !options_.tree ? std::optional(*values) : std::nullopt);
  }

  absl::Status Export() {
    GNOMON_ASSIGN_OR_RETURN(const Compilation compilation,
                            Compile(Stages().StopAfter("validate"), options_.sensitivity));
    GNOMON_ASSIGN_OR_RETURN(const std::string module,
                            ExportStableHlo(compilation.program.value(), {options_.capacity}));
    const std::string_view pieces[] = {module};
    if (!options_.output.empty()) return WriteFile(options_.output, pieces);
    Print(stdout, module);
    return absl::OkStatus();
  }

  absl::Status Run() {
    GNOMON_ASSIGN_OR_RETURN(const std::vector<Value> values, arguments_.Values());
    GNOMON_ASSIGN_OR_RETURN(const Compilation compilation, Compile(Stages()));
    GNOMON_ASSIGN_OR_RETURN(const Value result, Call(compilation, values));
    if (options_.output.empty()) {
      Print(stdout, ToString(result) + "\n");
      return absl::OkStatus();
    }
    return WriteArchive(options_.output, NamedLeaves(result));
  }

  absl::Status Grad() {
    for (const std::string& name : options_.wrt) {
      if (std::ranges::count(options_.wrt, name) == 1) continue;
      return absl::InvalidArgumentError(absl::StrCat("--wrt names `", name, "` twice"));
    }
    GNOMON_ASSIGN_OR_RETURN(std::vector<Value> values, arguments_.Values());
    if (options_.check_gradient) return CompareWithDifferences(values);
    const bool weighted = !options_.cotangent.empty();
    std::vector<NamedArray> weights;
    if (weighted) {
      GNOMON_ASSIGN_OR_RETURN(weights, ReadArchive(options_.cotangent, options_.limits));
    }
    GNOMON_ASSIGN_OR_RETURN(const Compilation compilation, Compile(Stages(), weighted));
    if (weighted) {
      GNOMON_ASSIGN_OR_RETURN(const AbstractValue result, ActualResultType(compilation, values));
      GNOMON_ASSIGN_OR_RETURN(values.emplace_back(),
                              CotangentFor(result, weights, !IsSafetensors(options_.cotangent)));
    }
    GNOMON_ASSIGN_OR_RETURN(const Value result, Call(compilation, values));
    const Value& gradients = options_.with_value ? result.tuple()->back() : result;
    return Deliver(options_.with_value ? result.tuple()->front() : Value(),
                   options_.wrt.size() == 1 ? Value::Tuple{gradients} : *gradients.tuple());
  }

  absl::Status CompareWithDifferences(std::span<const Value> values) {
    GNOMON_RETURN_IF_ERROR(Compile(Stages().StopAfter("grad-wrap")).status());
    GNOMON_ASSIGN_OR_RETURN(
        const GradientCheck check,
        CheckGradient(Stages().Without("grad-wrap"), input_, values, {.wrt = options_.wrt}));
    Print(stdout, check.ToString() + "\n");
    if (!check.agrees) verdict_ = kProgramFault;
    return absl::OkStatus();
  }

  absl::Status Deliver(const Value& value, const Value::Tuple& gradients) const {
    // No parameter can have this name, since it is a keyword.
    std::vector<NamedArray> arrays = NamedLeaves(value, "return");
    for (size_t i = 0; i < gradients.size(); ++i) {
      for (NamedArray& leaf : NamedLeaves(gradients[i], options_.wrt[i]))
        arrays.push_back(std::move(leaf));
    }
    if (!options_.output.empty()) return WriteArchive(options_.output, arrays);
    for (const auto& [name, array] : arrays) {
      Print(stdout, absl::StrCat(name, ":\n", ToString(array.value), "\n"));
    }
    return absl::OkStatus();
  }

  // Which member of a union is returned, or how long a list is, only a run can tell.
  absl::StatusOr<AbstractValue> ActualResultType(const Compilation& compilation,
                                                 std::vector<Value> values) const {
    const AbstractValue& declared = compilation.inferred.value().result;
    if (!HasVariableLeaves(declared)) return declared;
    for (Value& value : values) {
      GNOMON_ASSIGN_OR_RETURN(value, Cloned(value));
    }
    const Pipeline quiet =
        Stages().Without("grad-wrap").InsertAfter("differentiate", Transform("silence", Silenced));
    GNOMON_ASSIGN_OR_RETURN(const Compiled primal, quiet.WithBackend(backend_).Run(input_));
    GNOMON_ASSIGN_OR_RETURN(const Value result, primal.Call(values));
    return AbstractOf(result);
  }

  Pipeline Stages() const {
    Pipeline standard =
        Pipeline::For(backend_).WithLimits(options_.limits).WithVerifier(options_.verify);
    if (Looks() || options_.find_nan) standard = debug::WithWholeArrays(standard);
    if (options_.find_nan) standard = standard.WithBackend(debug::NanFinder()).Without("optimize");
    if (options_.wrt.empty()) return standard;
    return standard.InsertAfter(
        "infer", GradWrap({.wrt = options_.wrt,
                           .sensitivity = options_.sensitivity || !options_.cotangent.empty(),
                           .with_value = options_.with_value}));
  }

  absl::StatusOr<Compilation> Compile(const Pipeline& pipeline, bool with_sensitivity = false) {
    Input input = input_;
    if (with_sensitivity) input.argspec.emplace_back(AbstractValue());
    Compilation compilation = pipeline.Inspect(std::move(input));
    timings_ = compilation.stages;
    PrintDiagnostics(compilation.diagnostics);
    errors_shown_ = std::ranges::any_of(compilation.diagnostics, IsError);
    GNOMON_RETURN_IF_ERROR(compilation.status);
    return compilation;
  }

  absl::StatusOr<Value> Call(const Compilation& compilation, std::span<const Value> values) {
    const auto start = std::chrono::steady_clock::now();
    CallOptions call = {.memory_bytes = options_.memory_bytes, .on_breakpoint = debug::Prompt()};
    if (options_.timeout) {
      call.deadline = start + std::chrono::duration_cast<std::chrono::nanoseconds>(
                                  std::chrono::duration<double>(*options_.timeout));
    }
    absl::StatusOr<Value> result = compilation.compiled.value().Call(values, call);
    timings_.push_back({"call", std::chrono::steady_clock::now() - start});
    return result;
  }

  const Options& options_;
  std::shared_ptr<const Backend> backend_;
  GivenArguments arguments_;
  Input input_;
  std::vector<StageReport> timings_;
  bool errors_shown_ = false;
  ExitStatus verdict_ = kSuccess;
};

}  // namespace

ExitStatus Execute(const Options& options) { return Invocation(options).Execute(); }

}  // namespace gnomon::cli
