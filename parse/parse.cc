#include "gnomon/parse/parse.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "gnomon/core/diagnostic.h"
#include "gnomon/core/graph.h"
#include "gnomon/core/source.h"
#include "gnomon/parse/encoding.h"
#include "gnomon/parse/lowering.h"
#include "gnomon/parse/parser.h"
#include "gnomon/parse/placement.h"
#include "gnomon/parse/scopes.h"
#include "gnomon/parse/syntax_tree.h"

namespace gnomon::parse {
namespace {

std::optional<Diagnostic> CheckBytes(Span text) {
  const std::optional<size_t> offset = FindInvalidByte(text.text());
  if (!offset) return std::nullopt;
  const uint32_t at = text.begin + *offset;
  const auto byte = static_cast<uint8_t>(text.text()[*offset]);
  return Diagnostic(Code::kSyntax, {text.source, at, at + 1},
                    byte == 0 ? "source code cannot contain a NUL byte"
                              : absl::StrFormat("the byte 0x%02X is not valid UTF-8", byte));
}

}  // namespace

std::variant<graph::Module, Diagnostic> Parse(std::shared_ptr<const Source> source,
                                              const Limits& limits) {
  const std::string_view text = source->text();
  if (std::ssize(text) > limits.source_bytes) {
    return Diagnostic(
        Code::kUnsupported, {source.get(), 0, 0},
        "Gnomon cannot handle a file of " + limits.Exceeding(&Limits::source_bytes, "bytes"));
  }
  const std::string_view name = DeclaredEncoding(text);
  if (const Encoding encoding = EncodingNamed(name);
      encoding != Encoding::kUtf8 && !IsAscii(text)) {
    if (encoding == Encoding::kOther) {
      const uint32_t at = name.data() - text.data();
      return Diagnostic(Code::kUnsupported,
                        {source.get(), at, static_cast<uint32_t>(at + name.size())},
                        absl::StrCat("the encoding '", name, "' is not supported; use UTF-8"));
    }
    source = Source::FromText(source->name(), Latin1ToUtf8(text));
  }
  const uint32_t end = source->text().size();
  return Parse(std::move(source), 0, end, limits);
}

std::variant<graph::Module, Diagnostic> Parse(std::shared_ptr<const Source> source, uint32_t begin,
                                              uint32_t end, const Limits& limits) {
  CHECK(begin <= end && end <= source->text().size());
  const Span text = {source.get(), begin, end};
  if (std::optional<Diagnostic> error = CheckBytes(text)) return *std::move(error);

  std::variant<SyntaxTree, Diagnostic> parsed = Parser::Parse(text, limits);
  if (auto* error = std::get_if<Diagnostic>(&parsed)) return std::move(*error);
  auto& tree = std::get<SyntaxTree>(parsed);
  if (std::optional<Diagnostic> error = CheckPlacement(tree)) return *std::move(error);

  std::variant<Scopes, Diagnostic> collected = CollectSymbols(tree);
  if (auto* error = std::get_if<Diagnostic>(&collected)) return std::move(*error);
  auto& scopes = std::get<Scopes>(collected);
  if (std::optional<Diagnostic> error = ResolveSymbols(tree, scopes)) return *std::move(error);

  const auto unit = std::make_shared<const Unit>(Unit{source, std::move(tree), std::move(scopes)});
  return graph::Module{.source = std::move(source),
                       .top_level = Lowering::FunctionOf(unit, unit->tree.root())};
}

}  // namespace gnomon::parse
