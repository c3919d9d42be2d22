#include "gnomon/pipeline/pipeline.h"

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/validate/verifier.h"

namespace gnomon {
namespace {

absl::Status RunWithDeferred(const Stage& stage, Compilation& compilation) {
  GNOMON_RETURN_IF_ERROR(stage.run(compilation));
  if (!compilation.program) return absl::OkStatus();
  for (const auto& work : std::exchange(compilation.deferred, {})) {
    GNOMON_RETURN_IF_ERROR(work(compilation));
  }
  return absl::OkStatus();
}

}  // namespace

Pipeline::Pipeline(std::vector<Stage> stages) : stages_(std::move(stages)) {}

Pipeline Pipeline::For(std::shared_ptr<const Backend> backend) {
  return Pipeline(StandardStages()).WithBackend(std::move(backend));
}

Pipeline Pipeline::Analysis() { return Pipeline(StandardStages()).StopAfter("infer"); }

Pipeline Pipeline::Edit(std::string_view name,
                        absl::FunctionRef<void(Pipeline&, size_t)> edit) const {
  Pipeline edited = *this;
  const auto found = std::ranges::find(stages_, name, &Stage::name);
  if (found == stages_.end()) {
    edited.status_.Update(absl::InvalidArgumentError(absl::StrCat(
        "there is no stage `", name, "`; the stages are ", absl::StrJoin(StageNames(), ", "))));
  } else {
    edit(edited, found - stages_.begin());
  }
  return edited;
}

void Pipeline::Insert(size_t position, Stage stage) {
  if (stage.run == nullptr || stage.argument_count < 0) {
    status_.Update(absl::InvalidArgumentError("the stage `" + stage.name + "` cannot be run"));
  }
  const std::string stem = stage.name;
  for (int n = 2; std::ranges::count(stages_, stage.name, &Stage::name) > 0; ++n) {
    stage.name = absl::StrCat(stem, "-", n);
  }
  stages_.insert(stages_.begin() + static_cast<ptrdiff_t>(position), std::move(stage));
}

Pipeline Pipeline::InsertBefore(std::string_view name, Stage stage) const {
  return Edit(name, [&](Pipeline& edited, size_t at) { edited.Insert(at, std::move(stage)); });
}

Pipeline Pipeline::InsertAfter(std::string_view name, Stage stage) const {
  return Edit(name, [&](Pipeline& edited, size_t at) { edited.Insert(at + 1, std::move(stage)); });
}

Pipeline Pipeline::Replace(std::string_view name, Stage stage) const {
  return Edit(name, [&](Pipeline& edited, size_t at) {
    edited = Without(name);
    edited.Insert(at, std::move(stage));
  });
}

Pipeline Pipeline::Without(std::string_view name) const {
  return Edit(name, [](Pipeline& edited, size_t at) {
    edited.stages_.erase(edited.stages_.begin() + static_cast<ptrdiff_t>(at));
  });
}

Pipeline Pipeline::StopAfter(std::string_view name) const {
  return Edit(name, [](Pipeline& edited, size_t at) {
    for (; edited.stages_.size() > at + 1; edited.stages_.pop_back()) {
      edited.dropped_arguments_ += edited.stages_.back().argument_count;
    }
  });
}

Pipeline Pipeline::WithBackend(std::shared_ptr<const Backend> backend) const {
  Pipeline edited = *this;
  edited.backend_ = std::move(backend);
  return edited;
}

Pipeline Pipeline::WithLimits(const Limits& limits) const {
  Pipeline edited = *this;
  edited.limits_ = limits;
  edited.status_.Update(limits.Validate());
  return edited;
}

Pipeline Pipeline::WithVerifier(bool verify) const {
  Pipeline edited = *this;
  edited.verify_ = verify;
  return edited;
}

Pipeline Pipeline::WithDumps(bool keep) const {
  Pipeline edited = *this;
  edited.keep_dumps_ = keep;
  return edited;
}

std::vector<std::string> Pipeline::StageNames() const {
  std::vector<std::string> names;
  names.reserve(stages_.size());
  for (const Stage& stage : stages_) names.push_back(stage.name);
  return names;
}

absl::StatusOr<Compiled> Pipeline::Run(Input input) const {
  Compilation compilation = Inspect(std::move(input));
  GNOMON_RETURN_IF_ERROR(compilation.status);
  if (compilation.compiled) return *std::move(compilation.compiled);
  return absl::InvalidArgumentError(
      "the pipeline has no `lower` stage, so there is nothing to call; `Inspect` gives its output");
}

Compilation Pipeline::Inspect(Input input) const {
  Compilation compilation = {.input = std::move(input), .backend = backend_, .limits = limits_};
  compilation.module = compilation.input.module;
  try {
    compilation.status = RunStages(compilation);
  } catch (const std::bad_alloc&) {
    compilation.status = absl::ResourceExhaustedError("there is not enough memory to compile");
  }
  return compilation;
}

absl::Status Pipeline::RunStages(Compilation& compilation) const {
  GNOMON_RETURN_IF_ERROR(status_);
  GNOMON_RETURN_IF_ERROR(compilation.Report(compilation.input.diagnostics));
  int held_count = dropped_arguments_;
  for (const Stage& stage : stages_) held_count += stage.argument_count;
  std::vector<Argument>& argspec = compilation.input.argspec;
  if (std::ssize(argspec) < held_count) {
    return absl::InvalidArgumentError(
        "the argspec must end with a sensitivity for each `grad-wrap`");
  }
  const std::vector<Argument> held(argspec.end() - held_count, argspec.end());
  argspec.erase(argspec.end() - held_count, argspec.end());

  auto next = held.begin();
  for (const Stage& stage : stages_) {
    compilation.stage_arguments.assign(next, next + stage.argument_count);
    next += stage.argument_count;
    GNOMON_RETURN_IF_ERROR(RunStage(stage, compilation));
  }
  return absl::OkStatus();
}

absl::Status Pipeline::RunStage(const Stage& stage, Compilation& compilation) const {
  const auto start = std::chrono::steady_clock::now();
  const absl::Status status = RunWithDeferred(stage, compilation);
  compilation.stages.push_back({stage.name, std::chrono::steady_clock::now() - start});
  GNOMON_RETURN_IF_ERROR(status);
  if (verify_ && compilation.program) {
    if (const absl::Status breach = Verify(*compilation.program); !breach.ok()) {
      return absl::InternalError(absl::StrCat("after `", stage.name, "`: ", breach.message()));
    }
  }
  if (keep_dumps_) compilation.stages.back().dump = compilation.Dump();
  return absl::OkStatus();
}

}  // namespace gnomon
