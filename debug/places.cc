#include "gnomon/debug/places.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace gnomon::debug {
namespace {

constexpr size_t kExcerptBytes = 40;

bool IsDefinition(Span span) { return span.source != nullptr && span.text().starts_with("def "); }

}  // namespace

std::string PlaceOf(Span span) {
  return span.source == nullptr ? "" : absl::StrCat(span.source->name(), ":", span.position().line);
}

std::string PlaceAndPassOf(const ir::Site& site) {
  return PlaceOf(site) + (site.pass == ir::Pass::kBackward ? " backward" : "");
}

std::string Excerpt(Span span) {
  if (span.source == nullptr) return "";
  const std::string_view text = span.text();
  size_t end = std::min(text.substr(0, kExcerptBytes).find('\n'), kExcerptBytes);
  if (end >= text.size()) return std::string(text);
  while ((text[end] & 0xC0) == 0x80) --end;
  return absl::StrCat(text.substr(0, end), "...");
}

std::optional<std::string> UsersFunction(std::string_view name, Span inside) {
  if (inside.source == nullptr) return std::nullopt;
  do {
    const std::string_view last = name.substr(name.rfind('.') + 1);
    if (last == "<lambda>" ||
        absl::StrContains(inside.source->text(), absl::StrCat("def ", last, "("))) {
      return std::string(name);
    }
  } while (absl::ConsumeSuffix(&name, "_backward") || absl::ConsumeSuffix(&name, "_gradient"));
  return std::nullopt;
}

// The entry that `grad-wrap` makes calls the objective from the objective's own definition.
void AddCall(std::string_view callee, Span inside, Span call, std::vector<std::string>& lines) {
  const std::optional<std::string> name = UsersFunction(callee, inside);
  if (!name || call.source == nullptr || IsDefinition(call)) return;
  lines.push_back(absl::StrCat("in ", *name, "(), called at ", PlaceOf(call)));
}

Span AddInlinedCalls(const ir::Site& site, std::vector<std::string>& lines,
                     const ir::InlinedCall* until) {
  Span inside = site;
  for (const ir::InlinedCall* call = site.call.get(); call != nullptr && call != until;
       call = call->outer.get()) {
    AddCall(call->callee, inside, call->span, lines);
    inside = call->span;
  }
  return inside;
}

}  // namespace gnomon::debug
