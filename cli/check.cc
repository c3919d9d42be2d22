#include "gnomon/cli/check.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <set>
#include <string>
#include <thread>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gnomon/backend/catalogue.h"
#include "gnomon/check/annotate.h"
#include "gnomon/check/check.h"
#include "gnomon/cli/arguments.h"
#include "gnomon/cli/explanations.h"
#include "gnomon/cli/report.h"
#include "gnomon/cli/sources.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/pipeline/pipeline.h"
#include "gnomon/validate/verifier.h"

namespace gnomon::cli {
namespace {

struct CheckedFile {
  CheckReport report;
  std::string annotated;
};

// Adds what keeps a function that has no error of its own from running on the backend.
absl::Status HoldAgainst(const Pipeline& pipeline, Input input, CheckReport& report) {
  const auto is_error = [](const Diagnostic& found) { return found.severity == Severity::kError; };
  if (std::ranges::any_of(report.diagnostics, is_error)) return absl::OkStatus();
  for (const auto& [name, type] : report.functions.at(0).parameters) {
    input.argspec.emplace_back(name, type);
  }
  const Compilation compilation = pipeline.StopAfter("validate").Inspect(std::move(input));
  report.diagnostics.insert(report.diagnostics.end(), compilation.diagnostics.begin(),
                            compilation.diagnostics.end());
  return compilation.diagnostics.empty() ? compilation.status : absl::OkStatus();
}

absl::StatusOr<CheckedFile> CheckFile(const Options& options, const std::string& path) {
  GNOMON_ASSIGN_OR_RETURN(const auto source, ReadSource(path, options.limits));
  std::shared_ptr<const Backend> backend;
  if (!options.checked_backend.empty()) {
    GNOMON_ASSIGN_OR_RETURN(const BackendEntry* entry, FindBackendEntry(options.checked_backend));
    backend = entry->make({});
  }
  // No backend runs what is unsupported.
  CheckOptions settings{.inference = ImportsOf(path, options.limits),
                        .strict = options.strict || backend != nullptr};
  settings.inference.observes = options.annotate;
  CheckedFile file;
  if (options.function.empty()) {
    GNOMON_ASSIGN_OR_RETURN(file.report, CheckModule(source, settings));
  } else {
    GNOMON_ASSIGN_OR_RETURN(GivenArguments arguments, GivenArguments::Read(options));
    if (backend != nullptr && !backend->capabilities().symbolic_sizes) arguments.FixIntegers();
    const Input input = {.source = source,
                         .entry = options.function,
                         .find_source = settings.inference.find_source,
                         .path = settings.inference.path};
    arguments.ChooseReading(input);
    GNOMON_ASSIGN_OR_RETURN(file.report,
                            CheckFunction(source, options.function, arguments.Types(), settings));
    if (backend != nullptr) {
      const Pipeline pipeline = Pipeline::For(backend).WithLimits(options.limits);
      GNOMON_RETURN_IF_ERROR(HoldAgainst(pipeline, input, file.report));
    }
  }
  if (options.verify && file.report.program) GNOMON_RETURN_IF_ERROR(Verify(*file.report.program));
  if (options.annotate) file.annotated = Annotate(*source, file.report.observations);
  file.report.observations = {};
  return file;
}

std::vector<absl::StatusOr<CheckedFile>> CheckEach(const Options& options,
                                                   const std::vector<std::string>& paths) {
  std::vector<absl::StatusOr<CheckedFile>> files(paths.size());
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < paths.size(); i = next++) files[i] = CheckFile(options, paths[i]);
  };
  const size_t limit = options.threads > 0 ? options.threads : std::thread::hardware_concurrency();
  std::vector<std::jthread> workers;
  while (workers.size() + 1 < std::min(limit, paths.size())) workers.emplace_back(work);
  work();
  workers.clear();
  return files;
}

// A fault in a module that several files import is found by each of them.
class Merger {
 public:
  void Add(const std::string& path, CheckReport& report) {
    for (Diagnostic& diagnostic : report.diagnostics) {
      const Span& span = diagnostic.span;
      std::error_code error;
      const std::string file =
          std::filesystem::absolute(span.source->name(), error).lexically_normal();
      const bool is_new = seen_.emplace(file, span.begin, span.end, diagnostic.code).second;
      // One place can be beyond a backend in several ways.
      if (is_new || diagnostic.code == Code::kBackend)
        findings_.diagnostics.push_back(std::move(diagnostic));
    }
    for (ir::Signature& signature : report.functions)
      findings_.functions.push_back({path, std::move(signature)});
    ++findings_.file_count;
    findings_.coverage.whole += report.coverage.whole;
    findings_.coverage.in_part += report.coverage.in_part;
    findings_.coverage.unreached += report.coverage.unreached;
  }

  const Findings& findings() const { return findings_; }

 private:
  Findings findings_;
  std::set<std::tuple<std::string, uint32_t, uint32_t, Code>> seen_;
};

void PrintText(const Options& options, const Findings& findings) {
  PrintDiagnostics(findings.diagnostics);
  if (findings.file_count == 1 && findings.Count(Severity::kError) == 0 && !options.annotate) {
    for (const Findings::Function& function : findings.functions)
      Print(stdout, SignatureText(function.signature));
  }
  if (options.function.empty()) Print(options.annotate ? stderr : stdout, SummaryText(findings));
}

}  // namespace

absl::StatusOr<ExitStatus> Check(const Options& options) {
  const auto start = std::chrono::steady_clock::now();
  GNOMON_ASSIGN_OR_RETURN(const std::vector<std::string> paths, PythonFilesIn(options.paths));
  if (paths.empty())
    return absl::NotFoundError(absl::StrCat("`", options.paths.front(), "` holds no Python file"));
  std::vector<absl::StatusOr<CheckedFile>> files = CheckEach(options, paths);
  Merger merger;
  absl::Status status;
  for (size_t i = 0; i < paths.size(); ++i) {
    status.Update(files[i].status());
    if (!files[i].ok()) continue;
    merger.Add(paths[i], files[i]->report);
    if (options.annotate && paths.size() > 1) Print(stdout, absl::StrCat("# ", paths[i], "\n"));
    Print(stdout, files[i]->annotated);
  }
  const Findings& findings = merger.findings();
  if (findings.file_count == 0) return status;
  if (options.format == "text") PrintText(options, findings);
  if (options.format == "json") Print(stdout, JsonReport(findings));
  if (options.format == "github") Print(stdout, GitHubReport(findings));
  if (options.timings)
    Print(stderr, TimingsText({{{"check", std::chrono::steady_clock::now() - start}}}));
  GNOMON_RETURN_IF_ERROR(status);
  return findings.Count(Severity::kError) > 0 ? kProgramFault : kSuccess;
}

absl::StatusOr<ExitStatus> Explain(const Options& options) {
  if (options.code.empty()) {
    for (const CodeInfo& info : AllCodes())
      Print(stdout, absl::StrFormat("%-22s%s\n", info.name, info.summary));
    return kSuccess;
  }
  if (!CodeNamed(options.code)) {
    return absl::NotFoundError(
        absl::StrCat("there is no code `", options.code, "`; `gnomon explain` lists them"));
  }
  std::string_view page = Explanations();
  page.remove_prefix(page.find(absl::StrCat("\n## ", options.code, "\n")) + 1);
  Print(stdout, page.substr(0, page.find("\n## ")));
  return kSuccess;
}

}  // namespace gnomon::cli
