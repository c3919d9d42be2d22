#include <algorithm>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gnomon/backend/reference/reference.h"
#include "gnomon/debug/drawing.h"
#include "gnomon/debug/stages.h"
#include "gnomon/debug/trace.h"
#include "gnomon/debug/tree.h"
#include "gnomon/python/arrays.h"
#include "gnomon/python/bindings.h"
#include "gnomon/python/errors.h"
#include "gnomon/python/interpreter.h"
#include "gnomon/python/variant.h"

namespace gnomon::python {
namespace {

using debug::Trace;

void RaiseUnlessOk(const absl::Status& status) {
  if (!status.ok()) RaiseAtRunTime(status, nb::list());
}

template <typename T>
T ValueOf(absl::StatusOr<T> result) {
  RaiseUnlessOk(result.status());
  return *std::move(result);
}

Pipeline Stages() { return debug::WithWholeArrays(Pipeline::For(ReferenceBackend())); }

Pipeline StagesUpTo(std::string_view last) {
  const Pipeline stages = Stages().StopAfter(last);
  RaiseUnlessOk(stages.status());
  if (last == "parse") throw nb::value_error("there is no typed graph before `infer`");
  return stages;
}

Trace TraceTypes(nb::handle callee, const nb::tuple& arguments, const nb::dict& keywords,
                 const char* after) {
  Compilation done = InspectCall(StagesUpTo(after), callee, arguments, keywords);
  return Trace(done.compiled ? done.compiled->program() : *std::move(done.program));
}

// To be called, a graph passes all the stages. Of those after `infer`, only `optimize` is optional.
Trace TraceCall(nb::handle callee, const nb::tuple& arguments, const nb::dict& keywords,
                const char* after, bool steps) {
  const std::vector<std::string> wanted = StagesUpTo(after).StageNames();
  Pipeline stages = Stages();
  if (std::ranges::count(wanted, "optimize") == 0) stages = stages.Without("optimize");
  Snapshot snapshot(callee, arguments, keywords);
  const auto variant = Compile(stages, snapshot, /*sibling=*/nullptr, /*exactly=*/true);
  auto inputs = InputsOf(*variant, snapshot);
  for (const int written : variant->compiled.signature().written) {
    inputs[written] = ValueOf(inputs[written].tensor()->Clone());
  }
  absl::StatusOr<Trace> trace;
  CallUnlocked([&](const CallOptions& call) {
    trace = Trace::Run(variant->compiled.program(), inputs,
                       {.steps = steps ? call.print : nullptr, .call = call});
  });
  return ValueOf(std::move(trace));
}

nb::str TreeOf(const Trace& trace, nb::handle depth, const nb::str& filter) {
  debug::TreeOptions options = {.filter = std::string(TextOf(filter))};
  if (!depth.is_none()) options.depth = nb::cast<int>(depth);
  return ToString(debug::Tree(trace, options));
}

nb::str DescribeArray(nb::handle array) {
  if (!FactsOf(array)) throw nb::type_error("a breakpoint shows arrays and numbers");
  return ToString(debug::Synopsis(TensorOf(array)));
}

}  // namespace

void BindDebugging(nb::module_& module) {
  nb::class_<Trace>(module, "Trace")
      .def("tree", &TreeOf, nb::arg().none(), nb::arg())
      .def("dot", [](const Trace& trace) { return ToString(debug::Dot(trace)); })
      .def("svg", [](const Trace& trace) { return ToString(ValueOf(debug::Svg(trace))); })
      .def("html", [](const Trace& trace) { return ToString(ValueOf(debug::Html(trace))); })
      .def("label",
           [](Trace& trace, const nb::str& name, const nb::str& text) {
             RaiseUnlessOk(trace.Annotate(TextOf(name), std::string(TextOf(text))));
           })
      .def("fault", [](const Trace& trace) {
        return ToString(trace.has_run() ? trace.result().status().message() : "");
      });
  module.def("trace_call", &TraceCall);
  module.def("trace_types", &TraceTypes);
  module.def("describe_array", &DescribeArray);
}

}  // namespace gnomon::python
