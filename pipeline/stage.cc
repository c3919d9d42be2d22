#include "gnomon/pipeline/stage.h"

#include <memory>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/parse/parse.h"
#include "gnomon/transform/convert_arrays.h"
#include "gnomon/transform/differentiate.h"
#include "gnomon/transform/grad_wrap.h"
#include "gnomon/transform/optimize.h"
#include "gnomon/validate/validate.h"

namespace gnomon {
namespace {

using Rewrite = std::function<absl::StatusOr<ir::Program>(ir::Program)>;

absl::Status Lacks(std::string_view stage, std::string_view what) {
  return absl::InvalidArgumentError(absl::StrCat("the stage `", stage, "` needs ", what));
}

absl::Status LacksProgram(std::string_view stage) {
  return Lacks(stage, "a typed graph: it must come after `infer` and before `lower`");
}

absl::Status RewriteProgram(Compilation& compilation, std::string_view stage,
                            const Rewrite& rewrite) {
  if (!compilation.program) return LacksProgram(stage);
  absl::StatusOr<ir::Program> rewritten = rewrite(*std::exchange(compilation.program, {}));
  GNOMON_ASSIGN_OR_RETURN(compilation.program, std::move(rewritten));
  return absl::OkStatus();
}

// A stage that holds the typed graph against the backend.
Stage ForBackend(std::string name, absl::Status (*run)(Compilation&, ir::Program&)) {
  return {name, [name, run](Compilation& compilation) {
            if (compilation.backend == nullptr) return Lacks(name, "a backend: see `WithBackend`");
            return compilation.program ? run(compilation, *compilation.program)
                                       : LacksProgram(name);
          }};
}

absl::Status RunParse(Compilation& compilation) {
  if (compilation.input.source == nullptr) {
    return Lacks("parse", "a source; for a ready graph, remove it with `Without(\"parse\")`");
  }
  std::variant<graph::Module, Diagnostic> parsed =
      parse::Parse(compilation.input.source, compilation.limits);
  if (const auto* error = std::get_if<Diagnostic>(&parsed)) return compilation.Report({*error});
  compilation.module = std::get<graph::Module>(std::move(parsed));
  return absl::OkStatus();
}

absl::Status RunInfer(Compilation& compilation) {
  if (!compilation.module) return Lacks("infer", "a graph, from `parse` or from the input");
  const Input& input = compilation.input;
  const InferOptions options = {.find_source = input.find_source,
                                .path = input.path,
                                .operators = compilation.operators,
                                .host = input.host,
                                .limits = compilation.limits};
  GNOMON_ASSIGN_OR_RETURN(Inference inference,
                          Infer(*compilation.module, input.entry, input.argspec, options));
  compilation.inferred = std::move(inference.signature);
  compilation.program = std::move(inference.program);
  return compilation.Report(std::move(inference.diagnostics));
}

absl::Status RunConvertArrays(Compilation& compilation, ir::Program& program) {
  program = ConvertArrays(std::move(program), compilation.backend->capabilities().family);
  return absl::OkStatus();
}

absl::Status RunValidate(Compilation& compilation, ir::Program& program) {
  const Capabilities chosen = compilation.backend->capabilities();
  // These two have no limits once arrays are converted, and can be named without being linked.
  const Capabilities built_in[] = {{"native", chosen.family}, {"reference", chosen.family}};
  return compilation.Report(Validate(program, chosen, built_in));
}

bool HasGradients(const ir::Program& program) {
  bool found = false;
  for (const ir::FunctionId id : program.ReachableFunctions()) {
    program[id].Walk(ir::Function::kBody, [&](const ir::Node& n) {
      found |= std::holds_alternative<ir::Vjp>(n.attribute);
    });
  }
  return found;
}

absl::Status RunLower(Compilation& compilation, ir::Program& program) {
  if (HasGradients(program)) return Lacks("lower", "`differentiate` to come after every gradient");
  auto shared = std::make_shared<const ir::Program>(std::move(program));
  compilation.program.reset();
  GNOMON_ASSIGN_OR_RETURN(auto executable, compilation.backend->Lower(shared));
  compilation.compiled.emplace(std::move(shared), std::move(executable));
  return absl::OkStatus();
}

}  // namespace

Stage Transform(std::string name, Rewrite rewrite) {
  return {name, [name, rewrite = std::move(rewrite)](Compilation& compilation) {
            return RewriteProgram(compilation, name, rewrite);
          }};
}

Stage GradWrap(GradWrapOptions options) {
  const int argument_count = options.sensitivity ? 1 : 0;
  auto run = [options = std::move(options)](Compilation& compilation) {
    GradientRequest request = {.wrt = options.wrt, .with_value = options.with_value};
    if (options.sensitivity) request.sensitivity = compilation.stage_arguments.front().type;
    const Stage wrap = Transform("grad-wrap", [request](ir::Program program) {
      return WrapGradient(std::move(program), request);
    });
    const auto warn_and_wrap = [request, wrap](Compilation& later) {
      if (later.program) {
        GNOMON_RETURN_IF_ERROR(later.Report(WarnOfZeroGradients(*later.program, request.wrt)));
      }
      return wrap.run(later);
    };
    if (compilation.program || compilation.compiled) return warn_and_wrap(compilation);
    compilation.deferred.emplace_back(warn_and_wrap);
    return absl::OkStatus();
  };
  return {"grad-wrap", std::move(run), argument_count};
}

std::vector<Stage> StandardStages() {
  return {{"parse", RunParse},
          {"infer", RunInfer},
          Transform("differentiate", Differentiate),
          Transform("optimize", Optimize),
          ForBackend("convert-arrays", RunConvertArrays),
          ForBackend("validate", RunValidate),
          ForBackend("lower", RunLower)};
}

}  // namespace gnomon
