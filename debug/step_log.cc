#include "gnomon/debug/step_log.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/debug/observed.h"
#include "gnomon/debug/places.h"
#include "gnomon/debug/statistics.h"

namespace gnomon::debug {
namespace {

using reference::Datum;
using reference::Schedule;

// Keeps the log of a deep recursion linear.
constexpr size_t kMaxIndentation = 20;

std::string Contents(const Datum& datum) {
  if (HasElements(datum)) return Brief(ElementsOf(datum));
  const std::vector<Datum>* items = reference::ItemsOf(datum);
  return items == nullptr ? "null" : absl::StrCat("<", items->size(), " items>");
}

bool IsPrimitive(const ir::Node& node) {
  return node.regions.empty() && node.op != ir::Op::kCall && !IsLiteral(node) &&
         !IsTransparent(node);
}

}  // namespace

std::string StepLog::Show(ir::ValueId value, const Datum& datum) const {
  const ValueRef shown = {scopes_.back().function, value};
  if (legend_[shown].number < 0) return Contents(datum);
  return absl::StrCat(legend_.IdOf(shown), "=", Contents(datum));
}

void StepLog::Write(std::string_view text, const ir::Site& site) const {
  const std::string indentation(2 * std::min(scopes_.size(), kMaxIndentation), ' ');
  write_(absl::StrCat(indentation, text, "  ", PlaceAndPassOf(site), "\n"));
}

void StepLog::Enter(const ir::Function& function, const Schedule& region,
                    reference::Environment& environment) {
  const Schedule::Step* owner = scopes_.empty() ? nullptr : scopes_.back().step;
  const std::vector<ir::ValueId>& parameters = region.region->parameters;
  scopes_.push_back({&function});
  std::vector<std::string> given;
  for (const ir::ValueId value : parameters) given.push_back(Show(value, environment[value]));
  scopes_.pop_back();

  if (owner == nullptr || owner->node->op == ir::Op::kCall) {
    Write(absl::StrCat("call ", legend_.NameOf(function), "(", absl::StrJoin(given, ", "), ")"),
          owner == nullptr ? ir::Site(function.span()) : owner->node->span);
  } else if (owner->node->op == ir::Op::kLoop) {
    given[0] = absl::StrCat("iteration ", Contents(environment[parameters[0]]));
    Write(absl::StrJoin(given, ", "), owner->node->span);
  } else {
    Write(&region == owner->regions.data() ? "then" : "else", owner->node->span);
  }
  scopes_.push_back({&function});
}

void StepLog::Start(const Schedule::Step& step, std::span<const Datum> operands) {
  scopes_.back().step = &step;
  if (!IsPrimitive(*step.node)) return;
  std::vector<std::string> shown;
  for (size_t i = 0; i < operands.size(); ++i) {
    shown.push_back(Show(step.node->operands[i], operands[i]));
  }
  scopes_.back().operands = absl::StrJoin(shown, ", ");
}

void StepLog::Finish(const Schedule::Step& step, reference::Environment& environment) {
  const ir::Node& node = *step.node;
  if (!IsPrimitive(node)) return;
  const Scope& scope = scopes_.back();
  std::string text = absl::StrCat(OperationOf(*scope.function, node), "(", scope.operands, ")");
  for (const ir::ValueId result : node.results) {
    absl::StrAppend(&text, result == node.result() ? " -> " : ", ",
                    Show(result, environment[result]));
  }
  Write(text, node.span);
}

void StepLog::Leave(const Schedule& /*region*/) { scopes_.pop_back(); }

}  // namespace gnomon::debug
