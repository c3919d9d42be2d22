// One attempt to infer a program.
//
// An attempt is optimistic, since that gives the plainest graph: it takes arrays that may be one
// for two, and globals for constants. When the program proves that wrong, the attempt revises the
// plan, and inference starts over. Most programs take one attempt.

#ifndef GNOMON_INFER_SESSION_H_
#define GNOMON_INFER_SESSION_H_

#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/infer/observation.h"
#include "gnomon/infer/term.h"
#include "gnomon/infer/world.h"
#include "gnomon/ir/program.h"

namespace gnomon::infer {

struct Instance;

class SpanSet {
 public:
  // False if it was there already.
  bool Add(Span span) { return spans_.emplace(span.source, span.begin, span.end).second; }
  bool Contains(Span span) const {
    return !spans_.empty() && spans_.contains(std::tuple(span.source, span.begin, span.end));
  }

 private:
  absl::flat_hash_set<std::tuple<const Source*, uint32_t, uint32_t>> spans_;
};

// What earlier attempts have learnt. It only grows.
class Plan {
 public:
  bool IsExact(Span site) const;

  // The errors found so far. The expressions at fault are unknown, so that analysis gets past them.
  const std::vector<Diagnostic>& errors() const { return errors_; }
  bool HasErrorAt(Span span) const { return failed_.Contains(span); }
  // Whether any of them is new.
  bool AddErrors(const std::vector<Diagnostic>& errors);

  // The places where aliasing is tracked exactly, by a run-time choice between objects.
  std::vector<Span> exact;
  // Whether sequences lend their elements (loans.h).
  bool lends = false;
  // Whether the dicts of the program are hash tables of the library, which take any keys.
  bool hashes_keys = false;
  // The globals that are mutable or computed at run time. Each lives in the cell whose id is its
  // position here, which every function can reach.
  std::vector<Global> cells;
  absl::flat_hash_map<Global, ObjectId> cell_ids;
  // The run-time tag of each form that is stored in a sequence or a box, and the fields of a box.
  std::map<std::string, int> tags;
  std::map<std::string, ir::Type> box_fields;
  // The classes whose instances were seen to nest. A sequence holds them in boxes.
  std::set<std::string> nesting_classes;
  // The top-level statements of a script that cannot be followed, and why.
  std::map<const Module::Statement*, Diagnostic> skipped;
  // The recursive functions whose calls make sequences of their lists, since some list grows.
  SpanSet loosened;
  absl::flat_hash_set<const void*> costly;  // See budget.h.
  int attempts = 0;
  int64_t steps = 0;

 private:
  std::vector<Diagnostic> errors_;
  SpanSet failed_;
};

struct Finding {
  enum class Kind : uint8_t {
    kError,        // The operation fails whenever it is reached.
    kHazard,       // It may fail at run time. That is an error only if the entry cannot return.
    kUnsupported,  // An unknown value took its place, so it stands even if its pass is discarded.
  };

  Kind kind;
  Diagnostic diagnostic;
  bool is_conditional = false;  // It lies on one side of a branch that the data decides.
  // An error that is about no array, of the kind that an unknown test may well be there to avoid.
  bool may_be_guarded = false;
};

using Findings = std::vector<Finding>;

// Forgets the findings after the first `count`, but for what is unsupported.
void Retract(Findings& findings, size_t count);
// Keeps the first finding of each kind at each place.
void DropRepeats(Findings& findings);

// What was observed in one function, and the functions that it calls.
struct Log {
  using Mark = std::pair<size_t, size_t>;

  Mark End() const { return {observations.size(), callees.size()}; }
  void Truncate(Mark mark);

  std::vector<Observation> observations;
  std::vector<const Instance*> callees;
};

struct Session {
  // A global whose value is static, or null while it is being evaluated.
  struct Constant {
    Term value;
    Findings findings;
  };

  // What a top-level statement gives its names when it runs with the cells unknown.
  struct Evaluation {
    std::map<std::string, Term> values;  // Empty if it does not end.
    Findings findings;
    bool wrote_cell = false;
  };

  Session(World& world, Plan& plan) : world(world), plan(plan), cell_count(plan.cells.size()) {}

  const Limits& limits() const { return world.options().limits; }

  World& world;
  Plan& plan;
  const size_t cell_count;
  bool plan_revised = false;

  ir::Program program;
  Findings findings;
  Log log;  // Of the entry.
  std::map<Global, Constant> constants;
  std::map<const Module::Statement*, Evaluation> evaluations;  // Those that bind several names.
  std::map<int, Term> mirrored;  // The host's objects (mirror.h), by their ids.
  int64_t unsettled_reads = 0;   // Of globals that another attempt may find different.
  // The user's modules whose cells have been filled, and the one whose turn it is.
  absl::flat_hash_set<const Module*> initialized;
  const Module* initializing = nullptr;

  // The functions analysed so far, by signature, and those signatures from the oldest on.
  absl::flat_hash_map<std::string, std::shared_ptr<Instance>> instances;
  std::vector<std::string> signatures;
  absl::flat_hash_set<const graph::Function*> analysed;
  SpanSet endless;  // The functions whose recursion has been given up.

  // What unknown code may call or change at any time (unknown.h).
  std::set<Global> leaked_globals;
  absl::flat_hash_set<const void*> leaked_definitions;
  // Some array's dtype or library is a guess, so that only errors of shape are certain.
  bool is_guessing = false;
  bool has_conjured = false;  // See conjure.h.

  int64_t step_limit = limits().steps;
  bool is_in_import = false;  // A budget is running.
  int depth = 0;              // Of calls.
  bool used_boxes = false;
};

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_SESSION_H_
