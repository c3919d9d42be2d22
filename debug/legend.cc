#include "gnomon/debug/legend.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/debug/statistics.h"
#include "gnomon/ir/elementwise.h"
#include "gnomon/ir/primitive.h"

namespace gnomon::debug {
namespace {

using ir::Op;

size_t Index(ir::ValueId value) { return static_cast<size_t>(value); }

std::string ViewName(const ir::AxisMap& window, const Shape& base) {
  std::vector<int> order;
  for (size_t i = 0; i < base.size(); ++i) {
    const auto& [start, axis, step] = window.indices[i];
    if (base[i] == 1 && (axis == ir::AxisMap::kFixed || window.sizes[axis] == 1)) continue;
    if (axis == ir::AxisMap::kFixed || start != 0 || step != 1 || window.sizes[axis] != base[i]) {
      return "index";
    }
    if (std::ranges::count(order, axis) > 0) return "diagonal";
    order.push_back(axis);
  }
  if (std::ssize(order) + std::ranges::count(window.sizes, Dim(1)) < std::ssize(window.sizes)) {
    return "broadcast";
  }
  return std::ranges::is_sorted(order) ? "reshape" : "transpose";
}

}  // namespace

bool IsTransparent(const ir::Node& node) { return node.op == Op::kCast || node.op == Op::kCopy; }

bool IsLiteral(const ir::Node& node) {
  return node.op == Op::kConstant || node.op == Op::kDim || node.op == Op::kNull ||
         node.op == Op::kUndefined;
}

std::string OperationOf(const ir::Function& function, const ir::Node& node) {
  if (node.op == Op::kElementwise && node.get<ir::Formula>() == ir::Formula::kSelect) {
    return "where";
  }
  if (node.op != Op::kView) return std::string(ir::NameOf(node));
  return ViewName(node.get<ir::AxisMap>(), function.TypeOf(node.operands[0]).shape());
}

Legend::Legend(const ir::Program& program) : program_(program) {
  absl::flat_hash_map<std::string, int> namesakes;
  for (const ir::FunctionId id : program.ReachableFunctions()) {
    const ir::Function& function = *functions_.emplace_back(&program[id]);
    const int count = ++namesakes[function.name()];
    tables_[&function] = {count == 1 ? function.name() : absl::StrCat(function.name(), ".", count),
                          std::vector<Entry>(function.value_count())};
    Enter(function, ir::Function::kBody, nullptr);
  }
}

void Legend::Enter(const ir::Function& function, ir::RegionId region, const ir::Node* owner) {
  const std::vector<ir::ValueId>& parameters = function[region].parameters;
  for (int i = 0; i < std::ssize(parameters); ++i) {
    Add({&function, parameters[i]}, {.node = owner, .position = i, .is_parameter = true});
  }
  for (const ir::NodeId id : function[region].nodes) {
    const ir::Node& node = function[id];
    for (const ir::RegionId inner : node.regions) Enter(function, inner, &node);
    for (int i = 0; i < std::ssize(node.results); ++i) {
      Add({&function, node.results[i]}, {.node = &node, .position = i});
    }
    if (node.op == Op::kLoop) NameCarries(function, node);
  }
}

// A carry is the variable that the body assigns its next value to.
void Legend::NameCarries(const ir::Function& function, const ir::Node& loop) {
  const ir::Region& body = function[loop.regions[0]];
  for (size_t i = 1; i < body.yields.size(); ++i) {
    for (const ir::ValueId value : {body.parameters[i], loop.results[i]}) {
      std::string& variable = tables_.at(&function).entries[Index(value)].variable;
      if (variable.empty()) variable = (*this)[{&function, body.yields[i]}].variable;
    }
  }
}

void Legend::Add(ValueRef value, Entry entry) {
  const ir::Function& function = *value.function;
  std::vector<Entry>& entries = tables_.at(&function).entries;
  if (entry.node != nullptr && IsTransparent(*entry.node)) {
    const ir::ValueId shown = entries[Index(entry.node->operands[0])].shown;
    Entry& original = entries[Index(shown)];
    if (original.variable.empty()) original.variable = function[value.id].name;
    if (function.TypeOf(original.typed).is_opaque()) original.typed = value.id;
    entries[Index(value.id)].shown = shown;
    return;
  }
  entry.shown = entry.typed = value.id;
  entry.variable = function[value.id].name;
  if (entry.node == nullptr || !IsLiteral(*entry.node)) {
    entry.number = static_cast<int>(numbered_.size());
    numbered_.push_back(value);
  }
  entries[Index(value.id)] = std::move(entry);
}

const Legend::Entry& Legend::operator[](ValueRef value) const {
  const std::vector<Entry>& entries = tables_.at(value.function).entries;
  return entries[Index(entries[Index(value.id)].shown)];
}

const std::string& Legend::NameOf(const ir::Function& function) const {
  return tables_.at(&function).name;
}

Dim Legend::Named(const ir::Function& function, const Dim& dim) const {
  return dim.Substitute([&](const Symbol& symbol) {
    const Entry& entry = (*this)[{&function, ir::ValueFor(symbol)}];
    if (entry.number < 0 && entry.node->op != Op::kDim) {
      return entry.node->op == Op::kConstant ? function.DimOf(entry.shown) : Dim(0);
    }
    if (!entry.variable.empty()) return Dim::Named(entry.variable);
    if (entry.number >= 0) return Dim::Named(absl::StrCat("#", entry.number));
    return Named(function, entry.node->get<Dim>());
  });
}

std::string Legend::IdOf(ValueRef value) const {
  const Entry& entry = (*this)[value];
  if (entry.number >= 0) return absl::StrCat("#", entry.number);
  if (entry.node->op == Op::kConstant) return Brief(entry.node->get<Number>());
  if (entry.node->op == Op::kDim) return Named(*value.function, entry.node->get<Dim>()).ToString();
  return std::string(ir::NameOf(*entry.node));
}

bool Legend::IsCalled(ValueRef value, std::string_view name) const {
  const Entry& entry = (*this)[value];
  return entry.variable == name ||
         (!entry.is_parameter && OperationOf(*value.function, *entry.node) == name);
}

std::string Legend::TypeOf(ValueRef value) const {
  const ir::Type& type = value.function->TypeOf((*this)[value].typed);
  return type.MapDims([&](const Dim& dim) { return Named(*value.function, dim); }).ToString();
}

ir::Site Legend::SiteOf(ValueRef value) const {
  const ir::Node* node = (*this)[value].node;
  return node != nullptr ? node->span : ir::Site(value.function->span());
}

std::string Legend::Describe(const ir::Function& function, const ir::Node& node) const {
  std::string text = OperationOf(function, node);
  const auto quoted = [](const std::string& raw) {
    return absl::StrCat(" \"", absl::Utf8SafeCEscape(raw), "\"");
  };
  if (const auto* callee = std::get_if<ir::FunctionId>(&node.attribute)) {
    absl::StrAppend(&text, " ", NameOf(program_[*callee]));
  } else if (const auto* vjp = std::get_if<ir::Vjp>(&node.attribute)) {
    absl::StrAppend(&text, " ", NameOf(program_[vjp->callee]));
  } else if (const auto* watch = std::get_if<ir::Watch>(&node.attribute)) {
    text += quoted(watch->label);
  } else if (const auto* message = std::get_if<ir::Message>(&node.attribute)) {
    text += node.op == Op::kCheck ? absl::StrCat(" ", InfoOf(message->code).name)
                                  : quoted(message->text);
  } else if (const auto* reduction = std::get_if<ir::Reduction>(&node.attribute)) {
    if (function.TypeOf(node.result()).is_scalar()) return text;
    absl::StrAppend(&text, " over ", reduction->axes.size() == 1 ? "axis " : "axes ",
                    absl::StrJoin(reduction->axes, ", "));
  } else if (const auto* window = std::get_if<ir::AxisMap>(&node.attribute)) {
    if (node.op == Op::kView && text != "index") return text;
    const auto named = [&](const Dim& dim) { return Named(function, dim); };
    absl::StrAppend(&text, " ", window->MapDims(named).ToString());
  }
  return text;
}

std::string Legend::Describe(ValueRef value) const {
  const Entry& entry = (*this)[value];
  std::string text = IdOf(value);
  if (entry.number < 0) return text;
  if (!entry.variable.empty()) absl::StrAppend(&text, " ", entry.variable);
  if (entry.node == nullptr) return entry.variable.empty() ? text + " argument" : text;
  text += entry.variable.empty() ? " " : " = ";
  if (entry.is_parameter) return text + (entry.position == 0 ? "counter" : "carry");
  return text + Describe(*value.function, *entry.node);
}

}  // namespace gnomon::debug
