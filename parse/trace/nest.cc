#include "gnomon/parse/trace/nest.h"

#include "gnomon/core/value.h"
#include "gnomon/parse/trace/recording.h"

namespace gnomon::trace {
namespace {

using graph::NodeId;
using graph::Op;

Tracer PackSequence(Op op, std::span<const Tracer> parts, Location where) {
  Recording& recording = Recording::Current();
  graph::Node node{.op = op};
  Definition whole{.outline = {.kind = Outline::Kind::kSequence},
                   .parts = {parts.begin(), parts.end()}};
  for (const Tracer& part : parts) {
    node.children.push_back(recording.Read(part, where));
    whole.outline.parts.push_back(Recording::DefinitionOf(part).outline);
  }
  return recording.Define(std::move(node), where, std::move(whole));
}

}  // namespace

Tracer PackTuple(std::span<const Tracer> parts, Location where) {
  return PackSequence(Op::kTuple, parts, where);
}

Tracer PackList(std::span<const Tracer> parts, Location where) {
  return PackSequence(Op::kList, parts, where);
}

Tracer PackDict(const std::map<std::string, Tracer>& entries, Location where) {
  Recording& recording = Recording::Current();
  graph::Node node{.op = Op::kDict};
  Definition whole{.outline = {.kind = Outline::Kind::kDict}};
  for (const auto& [key, part] : entries) {
    node.children.push_back(recording.Add(
        {.op = Op::kPair, .children = {recording.Read(key, where), recording.Read(part, where)}},
        where));
    whole.parts.push_back(part);
    whole.outline.keys.push_back(key);
    whole.outline.parts.push_back(Recording::DefinitionOf(part).outline);
  }
  return recording.Define(std::move(node), where, std::move(whole));
}

std::vector<Tracer> UnpackSequence(const Tracer& whole, std::optional<size_t> count,
                                   Location where) {
  Recording& recording = Recording::Current();
  const Outline& outline = Recording::DefinitionOf(whole).outline;
  if (!count && outline.kind != Outline::Kind::kSequence) {
    recording.Report(Code::kTypeMismatch, where,
                     "a `std::vector` takes only a tuple or a list of constant length");
  }
  std::vector<Tracer> parts;
  graph::Node target{.op = Op::kTuple};
  for (size_t i = 0; i < count.value_or(outline.parts.size()); ++i) {
    parts.push_back(recording.Declare(
        where, {.outline = i < outline.parts.size() ? outline.parts[i] : Outline()}));
    recording.Influence(whole, parts.back());
    target.children.push_back(recording.Read(parts.back(), where));
  }
  recording.Execute(
      {.op = Op::kAssign, .children = {recording.Read(whole, where), recording.Add(target, where)}},
      where);
  return parts;
}

std::map<std::string, Tracer> UnpackDict(const Tracer& whole, Location where) {
  Recording& recording = Recording::Current();
  const Outline& outline = Recording::DefinitionOf(whole).outline;
  if (outline.kind != Outline::Kind::kDict) {
    recording.Report(Code::kTypeMismatch, where, "a `std::map` takes only a dict of strings");
  }
  std::map<std::string, Tracer> entries;
  for (size_t i = 0; i < outline.keys.size(); ++i) {
    const std::vector<NodeId> operands = {recording.Read(whole, where),
                                          recording.Read(outline.keys[i], where)};
    entries.emplace(outline.keys[i], recording.Define({.op = Op::kSubscript, .children = operands},
                                                      where, {.outline = outline.parts[i]}));
  }
  return entries;
}

Tracer Nest<Tensor>::Pack(const Tensor& tensor, Location where) {
  Recording& recording = Recording::Current();
  graph::Node elements{.op = Op::kList};
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const Number element = tensor.At(i).ConvertTo(PythonDTypeFor(tensor.dtype()));
    elements.children.push_back(recording.Add({.op = Op::kConstant, .literal = element}, where));
  }
  // A u64 has wrapped around on its way to `int`, and only a cast wraps it back.
  const Tracer flat = LibraryFunction("numpy.astype")(
      Operand(LibraryFunction("numpy.array")(Operand(recording.Define(elements, where), where)),
              where),
      tensor.dtype());
  return LibraryFunction("numpy.reshape")(
      Operand(flat, where),
      Operand(std::vector(tensor.sizes().begin(), tensor.sizes().end()), where));
}

}  // namespace gnomon::trace
