#include "gnomon/debug/tree.h"

#include <climits>
#include <cstddef>
#include <deque>
#include <ranges>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/debug/places.h"

namespace gnomon::debug {
namespace {

using ir::Op;

// A deeper subtree is continued further down, so that a long chain is not quadratic in blanks.
constexpr int kMaxIndentation = 16;

// A value under its user.
struct Branch {
  std::string_view role;
  ir::ValueId value;
};
using Branches = std::vector<Branch>;

Branches OperandsOf(const ir::Node& node) {
  Branches branches;
  for (const ir::ValueId operand : node.operands) branches.push_back({"", operand});
  return branches;
}

Branches SourcesInLoop(const ir::Function& function, const Legend::Entry& entry) {
  const ir::Node& loop = *entry.node;
  const std::vector<ir::ValueId>& yields = function[loop.regions[0]].yields;
  Branches branches;
  if (!entry.is_parameter || entry.position == 0) branches.push_back({"limit", loop.operands[0]});
  if (!entry.is_parameter && function.ConstantOf(yields[0]) == nullptr) {
    branches.push_back({"while", yields[0]});
  }
  if (entry.position > 0) {
    branches.push_back({"first", loop.operands[entry.position]});
    branches.push_back({"next", yields[entry.position]});
  }
  return branches;
}

Branches SourcesOf(const ir::Function& function, const Legend::Entry& entry) {
  if (entry.node == nullptr) return {};
  const ir::Node& node = *entry.node;
  if (node.op == Op::kLoop) return SourcesInLoop(function, entry);
  if (node.op != Op::kIf) return OperandsOf(node);
  return {{"if", node.operands[0]},
          {"then", function[node.regions[0]].yields[entry.position]},
          {"else", function[node.regions[1]].yields[entry.position]}};
}

std::string Columns(std::initializer_list<std::string_view> all) {
  std::vector<std::string_view> filled;
  for (const std::string_view column : all) {
    if (!column.empty()) filled.push_back(column);
  }
  return absl::StrJoin(filled, "  ");
}

class TreePrinter {
 public:
  TreePrinter(const Trace& trace, int depth)
      : trace_(trace), legend_(trace.legend()), depth_(depth) {}

  void PrintFunction(const ir::Function& function) {
    function_ = &function;
    absl::StrAppend(&text_, text_.empty() ? "" : "\n",
                    Columns({legend_.NameOf(function) + "()", PlaceOf(function.span())}), "\n");
    for (const ir::ValueId result : function[ir::Function::kBody].yields) {
      PrintRoot({&function, result});
    }
    function.Walk(ir::Function::kBody, [&](const ir::Node& node) {
      if (node.op != Op::kCheck && node.op != Op::kPrint && node.op != Op::kBreakpoint) return;
      absl::StrAppend(&text_,
                      Columns({legend_.Describe(function, node), PlaceAndPassOf(node.span)}), "\n");
      if (depth_ > 0) Push(OperandsOf(node), {});
      Drain();
    });
  }

  void PrintRoot(ValueRef value) {
    function_ = value.function;
    pending_.push_back({.branch = {"", value.id}});
    Drain();
  }

  std::string Take() && { return std::move(text_); }

 private:
  struct Item {
    Branch branch;
    int depth = 0;
    int indentation = 0;
    std::string lines;  // Those of the ancestors, which pass on its left.
    bool is_last = true;
  };

  void Push(const Branches& branches, const Item& parent) {
    const std::string lines =
        parent.indentation == 0 ? "" : parent.lines + (parent.is_last ? "   " : "│  ");
    for (const Branch& branch : std::views::reverse(branches)) {
      pending_.push_back(
          {branch, parent.depth + 1, parent.indentation + 1, lines, &branch == &branches.back()});
    }
  }

  // The stack holds what is left of the current tree, and the queue what has to be continued.
  void Drain() {
    while (!pending_.empty() || !continued_.empty()) {
      if (pending_.empty()) {
        const auto [value, depth] = continued_.front();
        continued_.pop_front();
        const ValueRef root = {function_, value};
        absl::StrAppend(&text_, legend_.Describe(root), ", continued\n");
        Push(SourcesOf(*function_, legend_[root]), {.depth = depth});
      }
      const Item item = std::move(pending_.back());
      pending_.pop_back();
      Print(item);
    }
  }

  void Print(const Item& item) {
    const ValueRef value = {function_, item.branch.value};
    const Legend::Entry& entry = legend_[value];
    const Branches sources = SourcesOf(*function_, entry);
    if (item.indentation > 0) absl::StrAppend(&text_, item.lines, item.is_last ? "└─ " : "├─ ");
    if (!item.branch.role.empty()) absl::StrAppend(&text_, item.branch.role, ": ");
    text_ += Line(value);
    if (sources.empty()) {
      text_ += "\n";
    } else if (item.depth >= depth_) {
      text_ += "  ...\n";
    } else if (!expanded_.insert(entry.number).second) {
      text_ += "  (shared)\n";
    } else if (item.indentation == kMaxIndentation) {
      text_ += "  (continued below)\n";
      continued_.emplace_back(entry.shown, item.depth);
    } else {
      text_ += "\n";
      Push(sources, item);
    }
  }

  std::string Line(ValueRef value) const {
    const bool is_literal = legend_[value].number < 0;
    return Columns({legend_.Describe(value), legend_.TypeOf(value),
                    is_literal ? "" : PlaceAndPassOf(legend_.SiteOf(value)),
                    trace_.Measurement(value), trace_.AnnotationOf(value)});
  }

  const Trace& trace_;
  const Legend& legend_;
  const int depth_;
  const ir::Function* function_ = nullptr;
  std::vector<Item> pending_;
  std::deque<std::pair<ir::ValueId, int>> continued_;
  absl::flat_hash_set<int> expanded_;
  std::string text_;
};

bool Picks(std::string_view filter, const Trace& trace, ValueRef value) {
  const Legend& legend = trace.legend();
  const ir::Site site = legend.SiteOf(value);
  if (filter == "nan") return !trace.IsFinite(value);
  if (filter == "backward") return site.pass == ir::Pass::kBackward;
  const std::string place = PlaceOf(site);
  return legend.IsCalled(value, filter) || filter == legend.IdOf(value) || filter == place ||
         place.ends_with(absl::StrCat("/", filter));
}

}  // namespace

std::string Tree(const Trace& trace, const TreeOptions& options) {
  TreePrinter printer(trace, options.depth.value_or(options.filter.empty() ? INT_MAX : 1));
  if (options.filter.empty()) {
    for (const ir::Function* function : trace.legend().functions()) {
      printer.PrintFunction(*function);
    }
  } else {
    for (const ValueRef value : trace.legend().numbered()) {
      if (Picks(options.filter, trace, value)) printer.PrintRoot(value);
    }
  }
  return std::move(printer).Take();
}

}  // namespace gnomon::debug
