#include "gnomon/pipeline/compiled.h"

#include <cstddef>
#include <cstring>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/pipeline/binding.h"
#include "gnomon/pipeline/separation.h"

namespace gnomon {
namespace {

using Origin = binding::Arguments::Origin;

absl::Status FaultAtEntry(const ir::Program& program, Code code, std::string message) {
  return ProgramFault(Diagnostic(code, program[program.entry].span(), std::move(message)));
}

// The graph takes its arguments to be distinct, so it would miss a write through another name.
absl::Status CheckWrittenAreApart(const ir::Program& program, std::span<const Origin> origins) {
  const auto& parameters = program.signature.parameters;
  for (const int position : program.signature.written) {
    const Origin& written = origins[position];
    for (const Origin& other : origins) {
      if (&other == &written || !binding::Overlap(written.tensor, other.tensor)) continue;
      return FaultAtEntry(
          program, Code::kUnsupported,
          absl::StrCat("the function writes to `", parameters[written.parameter].name,
                       "`, which overlaps `", parameters[other.parameter].name,
                       "`; pass a copy of one of them"));
    }
  }
  return absl::OkStatus();
}

void WriteBack(const Leaf& contents, const Tensor* target) {
  if (target == nullptr || target->size() == 0) return;
  if (const auto* number = std::get_if<Number>(&contents)) number->Store(target->data());
  if (const auto* tensor = std::get_if<Tensor>(&contents)) {
    CHECK(tensor->dtype() == target->dtype() && tensor->sizes() == target->sizes());
    std::memcpy(target->data(), tensor->data(), target->byte_size());
  }
}

}  // namespace

struct Compiled::Parts {
  std::shared_ptr<const ir::Program> program;
  std::unique_ptr<Executable> executable;
  binding::Plan plan;
};

Compiled::Compiled(std::shared_ptr<const ir::Program> program,
                   std::unique_ptr<Executable> executable) {
  binding::Plan plan(program->signature);
  parts_ =
      std::make_shared<const Parts>(std::move(program), std::move(executable), std::move(plan));
}

const ir::Program& Compiled::program() const { return *parts_->program; }

const Executable& Compiled::executable() const { return *parts_->executable; }

absl::StatusOr<Value> Compiled::Call(std::span<const Value> arguments,
                                     const CallOptions& options) const {
  const auto& [program, executable, plan] = *parts_;
  const std::vector<int>& written = program->signature.written;
  binding::Arguments flat;
  GNOMON_RETURN_IF_ERROR(plan.Flatten(arguments, flat));
  GNOMON_RETURN_IF_ERROR(CheckWrittenAreApart(*program, flat.origins));

  GNOMON_ASSIGN_OR_RETURN(std::vector<Leaf> leaves, executable->Run(flat.leaves, options));
  CHECK_EQ(leaves.size(), plan.result_leaf_count() + written.size());
  const std::span<Leaf> results = std::span(leaves).first(plan.result_leaf_count());
  const std::span<Leaf> contents = std::span(leaves).last(written.size());

  // Both may be the old elements of an argument, which are about to be overwritten.
  absl::Status separated = binding::Separate(results, flat.leaves, /*from_each_other=*/true);
  separated.Update(binding::Separate(contents, flat.leaves, /*from_each_other=*/false));
  if (!separated.ok()) {
    return FaultAtEntry(*program, Code::kOutOfMemory, std::string(separated.message()));
  }
  absl::StatusOr<Value> result = plan.Rebuild(results);
  if (absl::IsUnimplemented(result.status())) {
    return FaultAtEntry(*program, Code::kUnsupported, std::string(result.status().message()));
  }
  for (size_t i = 0; i < written.size() && result.ok(); ++i) {
    WriteBack(contents[i], flat.origins[written[i]].tensor);
  }
  return result;
}

}  // namespace gnomon
