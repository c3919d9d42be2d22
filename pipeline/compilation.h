#ifndef GNOMON_PIPELINE_COMPILATION_H_
#define GNOMON_PIPELINE_COMPILATION_H_

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "gnomon/backend/backend.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/graph.h"
#include "gnomon/core/source.h"
#include "gnomon/infer/infer.h"
#include "gnomon/ir/program.h"
#include "gnomon/pipeline/compiled.h"

namespace gnomon {

// What to compile.
struct Input {
  std::shared_ptr<const Source> source;
  std::optional<graph::Module> module;  // In place of `source`, for a pipeline without `parse`.
  std::string entry;
  // The types of the entry's arguments, then the sensitivity of each `grad-wrap` in their order.
  std::vector<Argument> argspec;
  SourceFinder find_source;  // For the user's own imports. It may be null.
  std::string path;  // Of the source, as `find_source` would name it, if it is part of a package.
  std::vector<Diagnostic> diagnostics;  // What the front end that made `module` found.
  Host* host = nullptr;                 // As in `InferOptions`.
};

struct StageReport {
  std::string name;
  std::chrono::nanoseconds time{};
  std::string dump;  // Of the stage's output, if the pipeline keeps dumps.
};

// One run of a pipeline: what its stages read and write, and afterwards all that can be inspected.
struct Compilation {
  // The latest form of the program as text: the typed graph, or else the untyped one.
  std::string Dump() const;
  // Records findings. If there are errors among them, returns those as a program fault.
  absl::Status Report(std::vector<Diagnostic> found);

  Input input;  // Its argspec has lost the entries that stages take for themselves.
  std::vector<Argument> stage_arguments;  // Those of the running stage.
  std::shared_ptr<const Backend> backend;
  Limits limits;

  std::optional<graph::Module> module;
  // The entry as `infer` saw it, even in a program with errors, and before any `grad-wrap`.
  std::optional<ir::Signature> inferred;
  std::optional<ir::Program> program;  // `lower` hands it on to `compiled`.
  std::optional<Compiled> compiled;
  std::vector<EntryOperator> operators;  // For `infer` to apply.
  // Work on the typed graph that a stage asked for before there was one.
  std::vector<std::function<absl::Status(Compilation&)>> deferred;

  absl::Status status;                  // Of the first stage that failed.
  std::vector<Diagnostic> diagnostics;  // Warnings and errors, in the order of the stages.
  std::vector<StageReport> stages;      // Those that ran, a failed one included.
};

}  // namespace gnomon

#endif  // GNOMON_PIPELINE_COMPILATION_H_
