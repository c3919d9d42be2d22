#include "gnomon/check/check.h"

#include <algorithm>
#include <tuple>
#include <utility>
#include <variant>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gnomon/check/warnings.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/parse/parse.h"

namespace gnomon {
namespace {

// The comment is `# gnomon: ignore[code, code]`, or has no brackets and silences every code.
bool Silences(std::string_view comment, Code code) {
  for (const std::string_view word : {"gnomon:", "ignore"}) {
    comment = absl::StripLeadingAsciiWhitespace(comment);
    if (!absl::ConsumePrefix(&comment, word)) return false;
  }
  if (!absl::ConsumePrefix(&comment, "["))
    return comment.empty() || absl::ascii_isspace(comment[0]);
  const std::vector<std::string_view> names =
      absl::StrSplit(comment.substr(0, comment.find(']')), absl::ByAnyChar(", "));
  return std::ranges::find(names, InfoOf(code).name) != names.end();
}

// The comment may stand on the first or the last line of the expression.
bool IsSilenced(const Diagnostic& diagnostic) {
  const Span& span = diagnostic.span;
  if (span.source == nullptr || diagnostic.code == Code::kSyntax) return false;
  for (const uint32_t offset : {span.begin, span.end}) {
    std::string_view line = span.source->Line(span.source->PositionOf(offset).line);
    for (size_t hash = 0; (hash = line.find('#')) != std::string_view::npos;) {
      line.remove_prefix(hash + 1);
      if (Silences(line, diagnostic.code)) return true;
    }
  }
  return false;
}

bool HasUnknown(const AbstractValue& type) {
  return type.Is<abstract::Unknown>() || std::ranges::any_of(type.Children(), HasUnknown);
}

Coverage CoverageOf(const Survey& survey, const Source& source) {
  std::vector<uint32_t> gaps;
  for (const Diagnostic& diagnostic : survey.diagnostics) {
    if (diagnostic.code == Code::kUnsupported && diagnostic.span.source == &source)
      gaps.push_back(diagnostic.span.begin);
  }
  Coverage coverage;
  for (const Survey::Function& function : survey.functions) {
    const auto gap = std::ranges::lower_bound(gaps, function.span.begin);
    const bool has_unknown_parameter =
        function.signature && std::ranges::any_of(function.signature->parameters, HasUnknown,
                                                  &ir::Signature::Parameter::type);
    const bool is_whole =
        (gap == gaps.end() || *gap >= function.span.end) && !has_unknown_parameter;
    ++(!function.is_analysed ? coverage.unreached : is_whole ? coverage.whole : coverage.in_part);
  }
  return coverage;
}

absl::StatusOr<CheckReport> Check(
    std::shared_ptr<const Source> source, const CheckOptions& options,
    absl::FunctionRef<absl::StatusOr<CheckReport>(const graph::Module&)> infer) {
  GNOMON_RETURN_IF_ERROR(options.inference.limits.Validate());
  CheckReport report;
  const std::variant<graph::Module, Diagnostic> parsed =
      parse::Parse(std::move(source), options.inference.limits);
  if (const auto* module = std::get_if<graph::Module>(&parsed)) {
    GNOMON_ASSIGN_OR_RETURN(report, infer(*module));
  } else {
    report.diagnostics = {std::get<Diagnostic>(parsed)};
  }
  std::vector<Diagnostic>& diagnostics = report.diagnostics;
  for (Diagnostic& warning : FindWarnings(report.observations))
    diagnostics.push_back(std::move(warning));
  std::erase_if(diagnostics, IsSilenced);
  for (Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.code == Code::kUnsupported && !options.strict)
      diagnostic.severity = Severity::kWarning;
  }
  SortBySource(diagnostics);
  return report;
}

}  // namespace

absl::StatusOr<CheckReport> CheckModule(std::shared_ptr<const Source> source,
                                        CheckOptions options) {
  options.inference.checks = true;
  const auto infer = [&](const graph::Module& module) -> absl::StatusOr<CheckReport> {
    GNOMON_ASSIGN_OR_RETURN(Survey survey, InferModule(module, options.inference));
    CheckReport report{.coverage = CoverageOf(survey, *module.source),
                       .observations = std::move(survey.observations)};
    report.diagnostics = std::move(survey.diagnostics);
    for (Survey::Function& function : survey.functions) {
      if (function.signature) report.functions.push_back(*std::move(function.signature));
    }
    return report;
  };
  return Check(std::move(source), options, infer);
}

absl::StatusOr<CheckReport> CheckFunction(std::shared_ptr<const Source> source,
                                          std::string_view name,
                                          const std::vector<Argument>& arguments,
                                          CheckOptions options) {
  options.inference.checks = true;
  const auto infer = [&](const graph::Module& module) -> absl::StatusOr<CheckReport> {
    GNOMON_ASSIGN_OR_RETURN(Inference inference, Infer(module, name, arguments, options.inference));
    const bool is_whole =
        std::ranges::count(inference.diagnostics, Code::kUnsupported, &Diagnostic::code) == 0;
    return CheckReport{.diagnostics = std::move(inference.diagnostics),
                       .functions = {std::move(inference.signature)},
                       .coverage = {.whole = is_whole ? 1 : 0, .in_part = is_whole ? 0 : 1},
                       .observations = std::move(inference.observations),
                       .program = std::move(inference.program)};
  };
  return Check(std::move(source), options, infer);
}

}  // namespace gnomon
