#ifndef GNOMON_INFER_INFER_H_
#define GNOMON_INFER_INFER_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gnomon/abstract/value.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/graph.h"
#include "gnomon/core/limits.h"
#include "gnomon/infer/observation.h"
#include "gnomon/ir/program.h"

namespace gnomon {

class Host;  // See host.h.

// The type of an argument. With no name it is the next positional one.
struct Argument {
  // NOLINTNEXTLINE(google-explicit-constructor): an argspec is written as a list of types.
  Argument(AbstractValue type) : type(std::move(type)) {}
  Argument(std::string name, AbstractValue type) : name(std::move(name)), type(std::move(type)) {}

  std::string name;
  AbstractValue type;
};

// Gives the text of one of the user's modules, by its path below the folder that imports start
// from, such as "layers/dense.py"; or null if there is none.
using SourceFinder = std::function<std::shared_ptr<const Source>(std::string_view path)>;

// A function of library/gnomon/_stages.py, and the names of the parameters that it is about.
struct EntryOperator {
  std::string name;
  std::vector<std::string> parameters;
};

struct InferOptions {
  SourceFinder find_source;
  // The module's own path below that folder, if it is part of a package.
  std::string path;
  // Looks for bugs beyond those that keep the program from running: holds values against their
  // annotations, and tries the first, second and last iteration of a loop on their own.
  bool checks = false;
  // Observes every expression. Otherwise `checks` observes those that warnings are about.
  bool observes = false;
  // What is called is the entry as these transform it, in turn.
  std::vector<EntryOperator> operators;
  // A running interpreter. It gives the function and the arguments, in place of the module's entry.
  Host* host = nullptr;
  Limits limits;
};

struct Inference {
  // In source order. What Gnomon cannot handle is an error with the code `unsupported`.
  std::vector<Diagnostic> diagnostics;
  // Its parameters are the arguments, in their order. Parts that an error hides are unknown.
  ir::Signature signature;
  // Present unless there is an error, or an annotation stood in for a value.
  std::optional<ir::Program> program;
  Observations observations;
};

// Analyses a call of the module's function `entry`. The status is for faults of the caller: no such
// function, or arguments that do not fit its parameters.
absl::StatusOr<Inference> Infer(const graph::Module& module, std::string_view entry,
                                const std::vector<Argument>& arguments,
                                const InferOptions& options = {});

// By file, and then by position.
void SortBySource(std::vector<Diagnostic>& diagnostics);

struct Survey {
  // One for each `def` of the module, at any depth, in source order.
  struct Function {
    Span span;
    bool is_analysed = false;
    // If it was analysed for the types that its annotations give.
    std::optional<ir::Signature> signature;
  };

  std::vector<Diagnostic> diagnostics;
  std::vector<Function> functions;
  Observations observations;
};

// Analyses the module as `python FILE` would run it, and then each function that has annotations.
absl::StatusOr<Survey> InferModule(const graph::Module& module, const InferOptions& options = {});

}  // namespace gnomon

#endif  // GNOMON_INFER_INFER_H_
