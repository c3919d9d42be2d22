// Runs the typed graph on tensors that are only names, and so writes it out. Calls are inlined,
// which lets every size be folded to a constant; what is not is a violation.

#ifndef GNOMON_BACKEND_STABLEHLO_TRANSLATOR_H_
#define GNOMON_BACKEND_STABLEHLO_TRANSLATOR_H_

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "gnomon/backend/stablehlo/datum.h"
#include "gnomon/backend/stablehlo/writer.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/ir/program.h"
#include "gnomon/validate/capabilities.h"

namespace gnomon::stablehlo {

inline constexpr std::string_view kChangingSize = "hold an array whose size changes at run time";

class Translator {
 public:
  // A list with no bound on its length gets `capacity` elements, unless that is zero.
  Translator(const ir::Program& program, Writer& writer, int64_t capacity);

  Data Call(ir::FunctionId callee, Data arguments);
  // The least form that holds both, or else a violation.
  Datum Merge(const Datum& a, const Datum& b, Span span);
  void Refuse(Span span, std::string_view cause, std::string note = "");

  // StableHLO cannot stop with an error. So an i32 tells the first check that failed, by its number
  // from 1 among `failures`, and once one has, every loop ends.
  const Array& status() const { return status_; }
  const std::vector<Diagnostic>& failures() const { return failures_; }
  // If there are any, what was written means nothing.
  const std::vector<Violation>& violations() const { return violations_; }

 private:
  struct Frame {
    const ir::Function* function;
    Data values;
  };
  // The calls that lead to a node, and the node.
  using Path = std::vector<const ir::Node*>;

  // Inlining a tree of calls can be exponential, and no compiler would take this many nodes.
  static constexpr int64_t kMaxSteps = 1'000'000;

  // translator.cc
  Data RunRegion(ir::RegionId region, Data parameters);
  Data RunNode(const ir::Node& node);
  Datum RunOnArrays(const ir::Node& node);
  Datum Open(const ir::Node& node);
  Datum Store(const ir::Node& node);
  Data Unpack(const ir::Node& node);
  void Check(const ir::Node& node, const Array& condition, Code code, const std::string& message);
  Data Unknowns(const ir::Node& node);
  Datum OrRefuse(std::optional<Datum> datum, Span span);

  const ir::Function& function() const { return *frames_.back().function; }
  Datum& DatumOf(ir::ValueId value) { return frames_.back().values[static_cast<size_t>(value)]; }
  Data DataOf(std::span<const ir::ValueId> values);
  // The value must be an array whose sizes are known.
  Array ArrayOf(ir::ValueId value);
  Array Evaluate(const Dim& dim);
  std::optional<Sizes> SizesOf(const Shape& shape);

  // control.cc
  Data RunIf(const ir::Node& node);
  Data RunLoop(const ir::Node& node);
  // As `RunRegion`, with the status as one more parameter and one more result.
  Data RunWithStatus(ir::RegionId region, Data parameters);
  std::optional<int64_t> IncrementOf(const ir::Region& body, size_t carry) const;

  const ir::Program& program_;
  Writer& writer_;
  const int64_t capacity_;
  std::vector<Frame> frames_;
  Path path_;
  int64_t step_count_ = 0;
  bool is_unreached_ = false;  // A check of the current region always fails.
  Array status_;
  std::vector<Diagnostic> failures_;
  // Checks that have one place and one message, like the two bounds of an index, share a number.
  std::map<std::tuple<const Source*, uint32_t, std::string>, int32_t> failure_numbers_;
  std::vector<Violation> violations_;
  // An inner loop resumes from the forms that it last found, so that nests are not exponential.
  std::map<Path, Data> loop_forms_;
};

}  // namespace gnomon::stablehlo

#endif  // GNOMON_BACKEND_STABLEHLO_TRANSLATOR_H_
