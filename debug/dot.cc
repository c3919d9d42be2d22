#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gnomon/debug/drawing.h"
#include "gnomon/debug/places.h"

namespace gnomon::debug {
namespace {

using ir::Op;
using ir::ValueId;
using Lines = std::vector<std::string>;

constexpr std::string_view kArgumentColour = "#ffffff";
constexpr std::string_view kForwardColour = "#dbeafe";
constexpr std::string_view kBackwardColour = "#fde9c8";
constexpr std::string_view kNanColour = "#d00000";

// `newrank` ranks across clusters, which the default algorithm fails to do for some nests of them.
constexpr std::string_view kPreamble = R"(digraph gnomon {
graph [fontname="Helvetica", fontsize=12, labeljust=l, newrank=true, ranksep=0.25, nodesep=0.3]
node [fontname="Helvetica", fontsize=11, shape=record, style=filled, color="#475569"]
edge [fontname="Helvetica", fontsize=9, color="#64748b", fontcolor="#475569", arrowsize=0.7]
)";

// Graphviz reads entities in every label, and gives more characters a meaning in that of a record.
std::string Escaped(std::string_view text, bool in_record = false) {
  std::string escaped;
  for (const char byte : text) {
    if (absl::StrContains(in_record ? R"("\{}|<>)" : R"("\)", byte)) escaped += '\\';
    escaped += absl::ascii_iscntrl(byte) ? ' ' : byte;
    if (byte == '&') escaped += "amp;";
  }
  return escaped;
}

std::string Field(const Lines& lines) {
  Lines filled;
  for (const std::string& line : lines) {
    if (!line.empty()) filled.push_back(Escaped(line, /*in_record=*/true));
  }
  return absl::StrJoin(filled, "\\n");
}

// One record: a row of input ports, a caption, and a row of output ports.
struct Box {
  struct Input {
    ValueId value;
    std::string_view role;
  };

  Box& Take(std::span<const ValueId> values, std::string_view role = "") {
    for (const ValueId value : values) inputs.push_back({value, role});
    return *this;
  }

  Lines caption;
  std::span<const ValueId> outputs;
  std::string_view colour = kArgumentColour;
  bool lists_outputs = false;  // Whether each is described in its port, and not in the caption.
  std::vector<Input> inputs;
};

class DotWriter {
 public:
  explicit DotWriter(const Trace& trace) : trace_(trace), legend_(trace.legend()) {}

  std::string Write() && {
    for (const ir::Function* function : legend_.functions()) WriteFunction(*function);
    WriteKey();
    return absl::StrCat(kPreamble, boxes_, edges_, "}\n");
  }

 private:
  void WriteKey() {
    if (!has_backward_ && !has_nan_) return;
    Lines key;
    if (has_backward_) key.emplace_back("blue: forward     orange: backward");
    if (has_nan_) key.emplace_back("red border: holds NaN or infinity");
    absl::StrAppend(&boxes_, "label=\"", absl::StrJoin(key, "     "), "\"\n");
  }

  void Open(std::string_view label, std::string_view style) {
    absl::StrAppend(&boxes_, "subgraph cluster", cluster_count_++, " {\nlabel=\"", Escaped(label),
                    "\" style=\"", style, "\" color=\"#94a3b8\"\n");
  }
  void Close() { boxes_ += "}\n"; }

  void WriteFunction(const ir::Function& function) {
    function_ = &function;
    Open(absl::StrCat(legend_.NameOf(function), "()  ", PlaceOf(function.span())), "rounded");
    for (const ValueId& parameter : function.parameters()) {
      const ValueRef value = {function_, parameter};
      Draw({.caption = {legend_.Describe(value), legend_.TypeOf(value)},
            .outputs = {&parameter, 1}});
    }
    WriteRegion(ir::Function::kBody, nullptr);
    Draw(Box{.caption = {"return"}}.Take(function[ir::Function::kBody].yields));
    Close();
  }

  // The nodes that an inlined call brought into a region are a cluster in it. Those of a call
  // inside that one are a cluster beside it, so that a chain of calls makes no deep nest.
  void WriteRegion(ir::RegionId region, const ir::InlinedCall* around) {
    std::vector<std::vector<const ir::Node*>> groups;
    absl::flat_hash_map<const ir::InlinedCall*, size_t> group_of;
    for (const ir::NodeId id : (*function_)[region].nodes) {
      const ir::Node& node = (*function_)[id];
      if (IsTransparent(node) || IsLiteral(node)) continue;
      const auto [entry, is_new] = group_of.try_emplace(node.span.call.get(), groups.size());
      (is_new ? groups.emplace_back() : groups[entry->second]).push_back(&node);
    }
    for (const std::vector<const ir::Node*>& group : groups) {
      const ir::Site& site = group.front()->span;
      Lines call;
      if (site.call != nullptr && site.call.get() != around) {
        AddCall(site.call->callee, site, site.call->span, call);
      }
      if (!call.empty()) Open(call.front(), "rounded");
      for (const ir::Node* node : group) WriteNode(*node);
      if (!call.empty()) Close();
    }
  }

  void WriteNode(const ir::Node& node) {
    const bool is_backward = node.span.pass == ir::Pass::kBackward;
    has_backward_ |= is_backward;
    const std::string place = PlaceOf(node.span);
    Box box = {.caption = {legend_.Describe(*function_, node),
                           node.regions.empty() ? Excerpt(node.span) : "", place},
               .outputs = node.results,
               .colour = is_backward ? kBackwardColour : kForwardColour,
               .lists_outputs = node.results.size() > 1};
    if (node.op == Op::kLoop) return WriteLoop(node, std::move(box));
    if (node.results.size() == 1) box.caption[0] = legend_.Describe({function_, node.result()});
    box.Take(node.operands);
    for (const ir::RegionId branch : node.regions) {
      const std::string_view side = branch == node.regions[0] ? "then" : "else";
      Open(absl::StrCat(side, "  ", place), "dashed");
      WriteRegion(branch, node.span.call.get());
      Close();
      box.Take((*function_)[branch].yields, side);
    }
    Draw(box);
  }

  // What enters the end in one iteration leaves the start in the next, at the port of that number.
  void WriteLoop(const ir::Node& node, Box end) {
    const ir::Region& body = (*function_)[node.regions[0]];
    Open("loop  " + PlaceOf(node.span), "bold");
    end.lists_outputs = true;
    Box start = end;
    start.caption = {"start of each iteration"};
    start.outputs = body.parameters;
    start.Take({node.operands.data(), 1}, "limit").Take(std::span(node.operands).subspan(1));
    Draw(start);
    WriteRegion(node.regions[0], node.span.call.get());
    end.caption = {"end: back to the start, or out"};
    Draw(end.Take({body.yields.data(), 1}, "again").Take(std::span(body.yields).subspan(1)));
    Close();
  }

  // A literal is written in the port, and has no edge.
  std::string InputPorts(const Box& box, std::string_view id) {
    Lines ports;
    for (const auto& [input, role] : box.inputs) {
      const ValueRef value = {function_, input};
      const Legend::Entry& source = legend_[value];
      std::string text = absl::StrCat(ports.size(), role.empty() ? "" : " ", role);
      if (source.number < 0) {
        absl::StrAppend(&text, source.node->op == Op::kConstant ? ": const " : ": ",
                        legend_.IdOf(value));
      } else {
        absl::StrAppend(&edges_, "v", source.FirstOfNode(), ":o",
                        source.number - source.FirstOfNode(), ":s -> ", id, ":i", ports.size(),
                        ":n [label=\" ", Escaped(legend_.TypeOf(value)), "\"");
        if (!trace_.IsFinite(value)) absl::StrAppend(&edges_, " color=\"", kNanColour, "\"");
        edges_ += "]\n";
      }
      ports.push_back(absl::StrCat("<i", ports.size(), ">", Field({text})));
    }
    return ports.empty() ? "" : absl::StrCat("{", absl::StrJoin(ports, "|"), "}|");
  }

  void Draw(Box box) {
    const std::string id = box.outputs.empty()
                               ? absl::StrCat("e", effect_count_++)
                               : absl::StrCat("v", legend_[{function_, box.outputs[0]}].number);
    Lines ports;
    bool holds_nan = false;
    for (const ValueId output : box.outputs) {
      const ValueRef value = {function_, output};
      Lines port = {absl::StrCat(ports.size())};
      if (box.lists_outputs) {
        absl::StrAppend(&port[0], ": ", legend_.IdOf(value), " ", legend_[value].variable);
      }
      Lines& lines = box.lists_outputs ? port : box.caption;
      lines.push_back(trace_.Measurement(value));
      lines.emplace_back(trace_.AnnotationOf(value));
      ports.push_back(absl::StrCat("<o", ports.size(), ">", Field(port)));
      holds_nan |= !trace_.IsFinite(value);
    }
    absl::StrAppend(&boxes_, id, " [id=", id, " label=\"{", InputPorts(box, id),
                    Field(box.caption));
    if (!ports.empty()) absl::StrAppend(&boxes_, "|{", absl::StrJoin(ports, "|"), "}");
    absl::StrAppend(&boxes_, "}\" fillcolor=\"", box.colour, "\"");
    if (holds_nan) absl::StrAppend(&boxes_, " color=\"", kNanColour, "\" penwidth=2.5");
    boxes_ += "]\n";
    has_nan_ |= holds_nan;
  }

  const Trace& trace_;
  const Legend& legend_;
  const ir::Function* function_ = nullptr;
  std::string boxes_;
  std::string edges_;
  int cluster_count_ = 0;
  int effect_count_ = 0;
  bool has_backward_ = false;
  bool has_nan_ = false;
};

}  // namespace

std::string Dot(const Trace& trace) { return DotWriter(trace).Write(); }

}  // namespace gnomon::debug
