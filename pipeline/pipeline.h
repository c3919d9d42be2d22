#ifndef GNOMON_PIPELINE_PIPELINE_H_
#define GNOMON_PIPELINE_PIPELINE_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "gnomon/backend/backend.h"
#include "gnomon/pipeline/compilation.h"
#include "gnomon/pipeline/compiled.h"
#include "gnomon/pipeline/stage.h"

namespace gnomon {

// An immutable row of named stages and a backend. Each change returns a new pipeline.
//
//   absl::StatusOr<Compiled> step = Pipeline::Standard()
//                                       .InsertAfter("parse", GradWrap({.wrt = {"w"}}))
//                                       .Run({.source = source, .entry = "loss", .argspec = ...});
class [[nodiscard]] Pipeline {
 public:
  // The standard stages with the native backend. This function alone is in //pipeline; a client of
  // //pipeline:stages links neither LLVM nor BLAS.
  static Pipeline Standard();
  // The standard stages with another backend.
  static Pipeline For(std::shared_ptr<const Backend> backend);
  // Only `parse` and `infer`.
  static Pipeline Analysis();

  // Naming a stage that does not exist gives a pipeline whose `status()`, and every run, is that
  // error. A stage whose name is taken gets a suffix: "grad-wrap-2".
  Pipeline InsertBefore(std::string_view name, Stage stage) const;
  Pipeline InsertAfter(std::string_view name, Stage stage) const;
  Pipeline Replace(std::string_view name, Stage stage) const;
  Pipeline Without(std::string_view name) const;
  // Drops the later stages, but takes the same argspec as before.
  Pipeline StopAfter(std::string_view name) const;

  Pipeline WithBackend(std::shared_ptr<const Backend> backend) const;
  Pipeline WithLimits(const Limits& limits) const;
  // Runs the verifier on the typed graph after each stage.
  Pipeline WithVerifier(bool verify = true) const;
  // Keeps the text of each stage's output in its report.
  Pipeline WithDumps(bool keep = true) const;

  const absl::Status& status() const { return status_; }
  std::vector<std::string> StageNames() const;

  // Runs the stages, which must include `lower`.
  absl::StatusOr<Compiled> Run(Input input) const;
  // Runs the stages until one fails, and returns all that they made.
  Compilation Inspect(Input input) const;

 private:
  explicit Pipeline(std::vector<Stage> stages);

  Pipeline Edit(std::string_view name, absl::FunctionRef<void(Pipeline&, size_t)> edit) const;
  void Insert(size_t position, Stage stage);
  absl::Status RunStages(Compilation& compilation) const;
  absl::Status RunStage(const Stage& stage, Compilation& compilation) const;

  std::vector<Stage> stages_;
  std::shared_ptr<const Backend> backend_;
  Limits limits_;
  int dropped_arguments_ = 0;  // Those of the stages that `StopAfter` cut off.
  bool verify_ = false;
  bool keep_dumps_ = false;
  absl::Status status_;
};

}  // namespace gnomon

#endif  // GNOMON_PIPELINE_PIPELINE_H_
