#ifndef GNOMON_DEBUG_TRACE_H_
#define GNOMON_DEBUG_TRACE_H_

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "gnomon/backend/call_options.h"
#include "gnomon/core/value.h"
#include "gnomon/debug/legend.h"
#include "gnomon/debug/statistics.h"
#include "gnomon/ir/program.h"

namespace gnomon::debug {

struct TraceOptions {
  // Takes a line for each operation as it runs, with its operands and its result.
  std::function<void(std::string_view)> steps;
  // Sees each array or scalar that is measured. The last text that it gives for a value, if any,
  // annotates that value.
  std::function<std::string(ValueRef, const Tensor&)> annotate;
  CallOptions call;
};

// A typed graph with what is known of its values. See tree.h and drawing.h for its forms.
class Trace {
 public:
  // With types alone.
  explicit Trace(ir::Program program);
  // With the statistics of one call, after expanding any gradients. It fails if the arguments do
  // not fit, but not if the program does: then `result()` is that fault.
  static absl::StatusOr<Trace> Run(ir::Program program, std::span<const Value> arguments,
                                   const TraceOptions& options = {});

  const ir::Program& program() const { return *program_; }
  const Legend& legend() const { return *legend_; }
  bool has_run() const { return has_run_; }
  const absl::StatusOr<Value>& result() const { return result_; }

  // The values that the user's variable holds anywhere, or that the operation makes.
  std::vector<ValueRef> Find(std::string_view variable_or_operation) const;
  // Null for a literal, for a list or a record, and for what never ran.
  const Statistics* StatisticsOf(ValueRef value) const;
  // False if it ever held a NaN or an infinity.
  bool IsFinite(ValueRef value) const;
  // The statistics as text, or "not run". It is empty if there is nothing to tell.
  std::string Measurement(ValueRef value) const;

  // Shows the text beside the value. A literal takes none.
  void Annotate(ValueRef value, std::string text);
  // The same for all that `Find` gives, which must be something.
  absl::Status Annotate(std::string_view variable_or_operation, const std::string& text);
  std::string_view AnnotationOf(ValueRef value) const;

 private:
  class Recorder;

  struct Record {
    Statistics statistics;
    std::string annotation;
    bool has_run = false;
  };

  const Record* RecordOf(ValueRef value) const;

  std::shared_ptr<const ir::Program> program_;
  std::shared_ptr<const Legend> legend_;
  std::vector<Record> records_;  // By the numbers of the legend.
  bool has_run_ = false;
  absl::StatusOr<Value> result_ = absl::FailedPreconditionError("the trace has types alone");
};

}  // namespace gnomon::debug

#endif  // GNOMON_DEBUG_TRACE_H_
