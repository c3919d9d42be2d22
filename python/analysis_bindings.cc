#include <optional>
#include <string>
#include <utility>

#include "gnomon/abstract/parser.h"
#include "gnomon/check/check.h"
#include "gnomon/cli/sources.h"
#include "gnomon/library/library.h"
#include "gnomon/python/bindings.h"
#include "gnomon/python/errors.h"
#include "gnomon/python/live_host.h"
#include "gnomon/python/variant.h"

namespace gnomon::python {
namespace {

AbstractValue Parse(const nb::str& text) {
  absl::StatusOr<AbstractValue> type = ParseType(TextOf(text));
  if (!type.ok()) RaiseStatic(type.status(), {}, nb::list());
  return *std::move(type);
}

// (the type of the result, the conditions on the sizes).
nb::tuple InferCall(nb::handle callee, const nb::tuple& arguments, const nb::dict& keywords) {
  const Compilation compilation = InspectCall(Pipeline::Analysis(), callee, arguments, keywords);
  nb::list conditions;
  for (const Condition& condition : compilation.inferred->conditions) {
    conditions.append(ToString(condition.ToString()));
  }
  return nb::make_tuple(compilation.inferred->result, nb::tuple(conditions));
}

nb::list DiagnosticsOf(const absl::StatusOr<CheckReport>& report) {
  if (!report.ok()) RaiseStatic(report.status(), {}, nb::list());
  return ToList(report->diagnostics);
}

nb::list CheckCall(nb::handle callee, const nb::tuple& arguments, const nb::dict& keywords) {
  Snapshot snapshot(callee, arguments, keywords);
  LiveHost host(snapshot, {}, Pattern(), /*runs=*/false);
  const Input input = InputFor(host, snapshot);
  absl::StatusOr<CheckReport> report;
  host.unlocked().Run([&] {
    report = CheckFunction(input.source, input.entry, {}, {.inference = {.host = &host}});
  });
  return DiagnosticsOf(report);
}

nb::list CheckFile(const char* path, const nb::bytes& text) {
  const auto source = Source::FromText(path, {text.c_str(), text.size()});
  absl::StatusOr<CheckReport> report;
  Unlocked().Run([&] { report = CheckModule(source, {.inference = cli::ImportsOf(path)}); });
  return DiagnosticsOf(report);
}

nb::list LibraryFiles() {
  nb::list paths;
  for (const library::File& file : library::AllFiles()) paths.append(ToString(file.path));
  return paths;
}

nb::dict ExceptionNames() {
  nb::dict names;
  for (const CodeInfo& info : AllCodes()) names[ToString(info.name)] = ToString(info.exception);
  return names;
}

}  // namespace

void BindAnalysis(nb::module_& module) {
  nb::class_<AbstractValue>(module, "AbstractValue").def("__str__", [](const AbstractValue& type) {
    return ToString(type.ToString());
  });
  module.def("parse_type", &Parse);
  module.def("infer_call", &InferCall);
  module.def("check_call", &CheckCall);
  module.def("check_file", &CheckFile);
  module.def("library_files", &LibraryFiles);
  module.def("exception_names", &ExceptionNames);
}

}  // namespace gnomon::python
