#include "gnomon/infer/module.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "absl/log/check.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gnomon/infer/syntax.h"
#include "gnomon/parse/parse.h"

namespace gnomon::infer {
namespace {

using graph::Node;
using graph::NodeId;
using graph::Op;

// `if __name__ == "__main__":`
bool IsScriptBlock(const graph::Body& body, const Node& node) {
  if (node.op != Op::kIf || !body[node.children[2]].children.empty()) return false;
  const Node& test = body[node.children[0]];
  return test.op == Op::kBinary && test.operation == graph::Operator::kEqual &&
         body[test.children[0]].name == "__name__" &&
         body[test.children[1]].literal == graph::Literal("__main__");
}

void AddName(const std::string& name, std::vector<std::string>& names) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

// Fills in the names of a statement.
class NameCollector {
 public:
  NameCollector(const graph::Body& body, Module::Statement& statement)
      : body_(body), statement_(statement) {}

  void Visit(NodeId id) {
    if (id == graph::kAbsent) return;
    const Node& node = body_[id];
    if (IsGlobal(node)) AddName(node.name, statement_.mentions);
    if (node.op == Op::kImportAll) statement_.star_imports.push_back(body_[node.children[0]].name);
    if (node.function != nullptr) {
      const graph::Function::Header& header = node.function->header();
      const bool runs_now = header.kind == graph::Function::Kind::kComprehension;
      for (const std::string& name : header.globals) {
        AddName(name, runs_now ? statement_.mentions : statement_.defers);
      }
    }
    for (size_t i = 0; i < node.children.size(); ++i) {
      if (IsTarget(node.op, i)) Bind(node.children[i]);
      if (node.op == Op::kAugment || node.op == Op::kDelete ||
          (!IsTarget(node.op, i) && node.op != Op::kDeclare)) {
        Visit(node.children[i]);
      }
    }
  }

 private:
  void Bind(NodeId id) {
    if (id == graph::kAbsent) return;
    const Node& node = body_[id];
    if (IsGlobal(node)) {
      AddName(node.name, statement_.binds);
    } else if (node.op == Op::kTuple || node.op == Op::kStarred) {
      for (const NodeId part : node.children) Bind(part);
    } else if (node.op == Op::kAttribute || node.op == Op::kSubscript) {
      NodeId base = id;
      while (body_[base].op == Op::kAttribute || body_[base].op == Op::kSubscript)
        base = body_[base].children[0];
      if (IsGlobal(body_[base])) AddName(body_[base].name, statement_.updates);
      Bind(base);
      Visit(id);
    }
  }

  const graph::Body& body_;
  Module::Statement& statement_;
};

// The name that a line of the library starts to define, or nothing.
std::string_view DefinedName(std::string_view line) {
  const bool keyword = absl::ConsumePrefix(&line, "def ") || absl::ConsumePrefix(&line, "class ");
  const size_t end = line.find_first_of(" (:");
  if (end == std::string_view::npos || (!keyword && !line.substr(end).starts_with(" = ")))
    return {};
  return line.substr(0, end);
}

}  // namespace

std::vector<std::string> WithPackages(std::string_view name) {
  std::vector<std::string> names;
  for (size_t dot = 0; (dot = name.find('.', dot + 1)) != std::string_view::npos;)
    names.emplace_back(name.substr(0, dot));
  names.emplace_back(name);
  return names;
}

std::vector<std::string> Module::Statement::Reads() const {
  std::vector<std::string> names = mentions;
  // Nothing can call a function that is merely given a name. A class body runs at once.
  const Node* value = AssignedValue();
  if (!names.empty() || value == nullptr || value->op != Op::kFunction)
    names.insert(names.end(), defers.begin(), defers.end());
  return names;
}

std::vector<std::string> Module::Statement::ReadsOf(NodeId part) const {
  Statement alone = {.top_level = top_level, .node = part};
  NameCollector(top_level->body(), alone).Visit(part);
  return alone.Reads();
}

bool Module::Statement::IsStraight() const {
  const graph::Body& body = top_level->body();
  const auto is_simple = [&](NodeId id) {
    return body[id].op == Op::kAssign || body[id].op == Op::kDeclare;
  };
  return body[node].op == Op::kBlock ? std::ranges::all_of(body[node].children, is_simple)
                                     : is_simple(node);
}

const Node* Module::Statement::AssignedValue() const {
  const graph::Body& body = top_level->body();
  const Node& first = body[node].op == Op::kBlock ? body[body[node].children.front()] : body[node];
  const bool is_plain = first.op == Op::kAssign && IsGlobal(body[first.children[1]]);
  return is_plain && binds.size() == 1 ? &body[first.children[0]] : nullptr;
}

Module::Module(std::string name, bool is_package, graph::Module parsed, bool is_script)
    : name_(std::move(name)),
      is_package_(is_package),
      is_script_(is_script),
      source_(parsed.source) {
  Index(std::move(parsed));
}

Module::Module(std::string name, bool is_package, Diagnostic error)
    : name_(std::move(name)), is_package_(is_package), error_(std::move(error)) {}

Module::Module(std::string name, bool is_package, std::shared_ptr<const Source> source)
    : name_(std::move(name)),
      is_package_(is_package),
      in_library_(true),
      source_(std::move(source)) {
  IndexLibrary();
}

std::string Module::Resolve(std::string_view imported) const {
  if (!imported.starts_with('.')) return std::string(imported);
  std::string package = is_package_ ? name_ + ".__init__" : name_;
  while (absl::ConsumePrefix(&imported, ".")) {
    const size_t dot = package.rfind('.');
    package.resize(dot == std::string::npos ? 0 : dot);
  }
  return absl::StrCat(package, package.empty() || imported.empty() ? "" : ".", imported);
}

std::span<const Module::Statement* const> Module::BindersOf(std::string_view name) {
  auto found = binders_.find(name);
  if (const auto entry = found == binders_.end() ? unparsed_.find(name) : unparsed_.end();
      entry != unparsed_.end()) {
    ParseLibrary(entry->second);
    found = binders_.find(name);
  }
  if (found == binders_.end()) return {};
  return found->second;
}

std::vector<std::string> Module::Names() const {
  std::vector<std::string> names;
  for (const auto& [name, binders] : binders_) names.push_back(name);
  for (const auto& [name, range] : unparsed_) {
    if (!binders_.contains(name)) names.emplace_back(name);
  }
  return names;
}

bool Module::IsAssignedByFunction(std::string_view name) const {
  return assigned_by_functions_.contains(name);
}

bool Module::IsMentionedByFunction(std::string_view name) const {
  return mentioned_by_functions_.contains(name);
}

bool Module::IsOpenEnded() const {
  // Two are how `enum` exports members, and the last expects a name from whatever runs the module.
  constexpr std::string_view kWays[] = {"globals()",   "locals()",   "vars()",
                                        "exec(",       "modules[",   "import builtins",
                                        "global_enum", "_convert_(", "except NameError"};
  return !in_library_ && std::ranges::any_of(kWays, [&](std::string_view way) {
    return absl::StrContains(source_->text(), way);
  });
}

const Annotation& Module::AnnotationFor(std::string_view text) {
  const auto known = annotations_.find(text);
  if (known != annotations_.end()) return known->second;
  return annotations_.emplace(text, ReadAnnotation(*this, text)).first->second;
}

void Module::Index(graph::Module parsed) {
  const graph::Function& top_level = *parsed_.emplace_back(std::move(parsed)).top_level;
  const graph::Body& body = top_level.body();
  for (const Node& node : body.nodes) {
    if (node.op == Op::kImportAll) star_imports_.push_back(Resolve(body[node.children[0]].name));
    if (node.function == nullptr) continue;
    const std::vector<std::string>& bound = node.function->header().bound_globals;
    assigned_by_functions_.insert(bound.begin(), bound.end());
    if (!is_script_) continue;
    const std::vector<std::string>& mentioned = node.function->header().globals;
    mentioned_by_functions_.insert(mentioned.begin(), mentioned.end());
  }
  AddStatements(top_level, body.root);
}

// A call that is made for its effect, such as `setattr(C, name, value)`, may change a class that it
// is given. A class is no object of the state, so that counts as binding its name again.
void Module::BindConfiguredClasses(const graph::Body& body, NodeId id, Statement& statement) {
  if (id == graph::kAbsent) return;
  const Node& node = body[id];
  if (node.op == Op::kBlock || node.op == Op::kFor || node.op == Op::kIf) {
    for (const NodeId child : node.children) BindConfiguredClasses(body, child, statement);
  }
  if (node.op != Op::kEvaluate || body[node.children[0]].op != Op::kCall) return;
  const std::vector<NodeId>& operands = body[node.children[0]].children;
  if (body[operands[0]].name == "print") return;
  for (const NodeId operand : std::span(operands).subspan(1)) {
    const auto known = IsGlobal(body[operand]) ? binders_.find(body[operand].name) : binders_.end();
    if (known == binders_.end()) continue;
    const Node& definition = **known->second.front();
    if (definition.op == Op::kAssign && body[definition.children[0]].op == Op::kClass) {
      AddName(known->first, statement.binds);
      AddName(known->first, statement.updates);
    }
  }
}

void Module::AddImports(NodeId id, bool is_certain, Statement& statement) const {
  if (id == graph::kAbsent) return;
  const graph::Body& body = statement.top_level->body();
  const Node& node = body[id];
  if (node.op == Op::kImport) {
    // `import a.b` evaluates to the module `a`.
    const std::string_view text = node.span.text();
    const bool goes_deeper = text.starts_with(node.name + ".");
    for (std::string& name : WithPackages(Resolve(goes_deeper ? text : node.name)))
      statement.imports.push_back({std::move(name), is_certain});
  }
  // Those of a `try` are its block, `else` and `finally`.
  constexpr size_t kBlocksBeforeHandlers = 3;
  const bool branches = node.op == Op::kIf || node.op == Op::kFor || node.op == Op::kWhile;
  for (size_t i = 0; i < node.children.size(); ++i) {
    const bool is_handler = node.op == Op::kTry && i >= kBlocksBeforeHandlers;
    AddImports(node.children[i], is_certain && !branches && !is_handler, statement);
  }
  if (node.op == Op::kAttribute && body[node.children[0]].op == Op::kImport) {
    statement.imports.push_back(
        {absl::StrCat(Resolve(body[node.children[0]].name), ".", node.name), is_certain});
  }
}

void Module::AddStatements(const graph::Function& top_level, NodeId block) {
  const graph::Body& body = top_level.body();
  for (const NodeId id : body[block].children) {
    if (IsScriptBlock(body, body[id])) {
      if (is_script_) AddStatements(top_level, body[id].children[1]);
      continue;
    }
    Statement& statement = statements_.emplace_back(&top_level, id);
    NameCollector(body, statement).Visit(id);
    for (std::string& imported : statement.star_imports) imported = Resolve(imported);
    if (!statement.star_imports.empty()) star_importers_.push_back(&statement);
    if (!in_library_) {
      BindConfiguredClasses(body, id, statement);
      AddImports(id, /*is_certain=*/true, statement);
    }
    for (const std::string& name : statement.binds) binders_[name].push_back(&statement);
  }
}

// The library is formatted: a statement starts in the first column, and each binds one name or is
// an import.
void Module::IndexLibrary() {
  const std::string_view text = source_->text();
  std::deque<Range> imports;
  Range* open = nullptr;
  std::optional<uint32_t> decorator;
  bool in_string = false;
  for (int number = 1; number <= source_->line_count(); ++number) {
    const std::string_view line = source_->Line(number);
    const bool was_in_string = in_string;
    for (size_t at = 0; (at = line.find(R"(""")", at)) != std::string_view::npos; at += 3)
      in_string = !in_string;
    if (was_in_string) continue;
    if (line.empty() || std::string_view(" )]}").find(line[0]) != std::string_view::npos) continue;
    const auto offset = static_cast<uint32_t>(line.data() - text.data());
    if (open != nullptr) std::exchange(open, nullptr)->end = offset;
    if (line[0] == '@') {
      decorator = decorator.value_or(offset);
      continue;
    }
    const Range range{std::exchange(decorator, std::nullopt).value_or(offset),
                      static_cast<uint32_t>(text.size())};
    if (line.starts_with("import ") || line.starts_with("from ")) {
      open = &imports.emplace_back(range);
    } else if (const std::string_view name = DefinedName(line); !name.empty()) {
      open = &(unparsed_[name] = range);
    }
  }
  for (const Range range : imports) IndexImport(range);
}

void Module::IndexImport(Range range) {
  const std::string_view text = source_->text().substr(range.begin, range.end - range.begin);
  const std::vector<std::string_view> words =
      absl::StrSplit(text.substr(0, text.find('#')), absl::ByAnyChar(" \n(),"), absl::SkipEmpty());
  if (words.back() == "*") return star_imports_.push_back(Resolve(words[1]));
  for (size_t i = words[0] == "from" ? 3 : 1; i < words.size(); ++i) {
    if (i + 1 < words.size() && words[i + 1] == "as") i += 2;
    unparsed_[words[i].substr(0, words[i].find('.'))] = range;
    library_imports_.insert(words[i]);
  }
}

void Module::ParseLibrary(Range range) {
  auto parsed = parse::Parse(source_, range.begin, range.end);
  CHECK(std::holds_alternative<graph::Module>(parsed)) << Render(std::get<Diagnostic>(parsed));
  Index(std::get<graph::Module>(std::move(parsed)));
}

}  // namespace gnomon::infer
