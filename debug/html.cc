#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/debug/drawing.h"

namespace gnomon::debug {
namespace {

// Of the values of one expression in each pass. The last is the expression's own.
constexpr size_t kValuesInTip = 6;

constexpr std::string_view kStyle = R"(
body { margin: 0; height: 100vh; display: flex; font: 14px sans-serif; color: #0f172a }
#source { flex: none; max-width: 50%; overflow: auto; padding: 0 1em; border-right: 1px solid #94a3b8 }
#drawing { flex: 1; overflow: auto }
#source p { color: #475569 }
h2 { font-size: 1em }
.file { display: flex; gap: 1em }
pre { margin: 0; font: 13px/1.7 monospace }
.numbers { color: #94a3b8; text-align: right }
[data-tip] { cursor: help }
.nan { text-decoration: underline wavy #d00000 }
span.pointed { background: #fef08a }
g.pointed > polygon { fill: #fef08a }
#tip { position: fixed; padding: .4em .7em; background: #0f172a; color: #fff; border-radius: 4px;
       pointer-events: none }
)";

constexpr std::string_view kScript = R"(
const tip = document.getElementById("tip");
document.getElementById("source").addEventListener("mouseover", (event) => {
  for (const old of document.querySelectorAll(".pointed")) old.classList.remove("pointed");
  const expression = event.target.closest("[data-tip]");
  tip.hidden = expression === null;
  if (tip.hidden) return;
  const boxes = expression.dataset.boxes.split(" ").map((id) => document.getElementById(id));
  for (const element of [expression, ...boxes]) element.classList.add("pointed");
  boxes[0].scrollIntoView({block: "nearest", inline: "nearest"});
  tip.textContent = expression.dataset.tip;
  tip.style.left = `${event.clientX}px`;
  tip.style.top = `${event.clientY + 20}px`;
});
document.getElementById("source").addEventListener("mouseleave", () => { tip.hidden = true; });
)";

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(text,
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

struct Range {
  uint32_t begin;
  uint32_t end;

  // An expression comes before those inside it.
  bool operator<(const Range& other) const {
    return std::pair(begin, other.end) < std::pair(other.begin, end);
  }
};

using Expressions = std::map<Range, std::vector<ValueRef>>;

// A loop or a function is pointed at by its first line.
Range RangeOf(Span span, const Legend::Entry& entry) {
  const bool has_body = entry.node == nullptr || !entry.node->regions.empty();
  const size_t length = has_body ? span.text().find('\n') : span.text().size();
  return {span.begin, span.begin + static_cast<uint32_t>(std::min(length, span.text().size()))};
}

std::string TipLine(const Trace& trace, ValueRef value) {
  const Legend& legend = trace.legend();
  std::string line = absl::StrCat(legend.Describe(value), "  ", legend.TypeOf(value));
  for (const std::string& more :
       {trace.Measurement(value), std::string(trace.AnnotationOf(value))}) {
    if (!more.empty()) absl::StrAppend(&line, "  ", more);
  }
  return line;
}

std::string OpeningTag(const Trace& trace, const std::vector<ValueRef>& values) {
  std::vector<std::string> forward;
  std::vector<std::string> backward;
  std::deque<std::string> boxes;  // The page scrolls to the first.
  bool holds_nan = false;
  for (const ValueRef value : std::views::reverse(values)) {
    const bool is_backward = trace.legend().SiteOf(value).pass == ir::Pass::kBackward;
    std::vector<std::string>& lines = is_backward ? backward : forward;
    if (lines.size() < kValuesInTip) {
      lines.push_back((is_backward ? "backward: " : "") + TipLine(trace, value));
    }
    boxes.insert(is_backward ? boxes.end() : boxes.begin(),
                 absl::StrCat("v", trace.legend()[value].FirstOfNode()));
    holds_nan |= !trace.IsFinite(value);
  }
  forward.insert(forward.end(), backward.begin(), backward.end());
  return absl::StrCat("<span", holds_nan ? " class=\"nan\"" : "", " data-boxes=\"",
                      absl::StrJoin(boxes, " "), "\" data-tip=\"",
                      Escaped(absl::StrJoin(forward, "\n")), "\">");
}

std::string Listing(const Trace& trace, const Source& source, const Expressions& expressions) {
  std::string html = absl::StrCat("<h2>", Escaped(source.name()),
                                  "</h2>\n<div class=\"file\"><pre class=\"numbers\">\n");
  for (int line = 1; line <= source.line_count(); ++line) absl::StrAppend(&html, line, "\n");
  html += "</pre><pre>\n";
  uint32_t copied = 0;
  std::vector<uint32_t> ends;  // Of the open expressions.
  const auto copy_to = [&](uint32_t offset) {
    html += Escaped(source.text().substr(copied, offset - copied));
    copied = offset;
  };
  const auto advance_to = [&](uint32_t offset) {
    for (; !ends.empty() && ends.back() <= offset; ends.pop_back()) {
      copy_to(ends.back());
      html += "</span>";
    }
    copy_to(offset);
  };
  for (const auto& [range, values] : expressions) {
    advance_to(range.begin);
    html += OpeningTag(trace, values);
    ends.push_back(ends.empty() ? range.end : std::min(range.end, ends.back()));
  }
  advance_to(source.text().size());
  return html + "</pre></div>\n";
}

std::string Listings(const Trace& trace) {
  std::vector<const Source*> sources;
  absl::flat_hash_map<const Source*, Expressions> expressions;
  for (const ValueRef value : trace.legend().numbered()) {
    const Span span = trace.legend().SiteOf(value);
    if (span.source == nullptr) continue;
    if (!expressions.contains(span.source)) sources.push_back(span.source);
    expressions[span.source][RangeOf(span, trace.legend()[value])].push_back(value);
  }
  std::string html;
  for (const Source* source : sources) html += Listing(trace, *source, expressions[source]);
  return html;
}

}  // namespace

absl::StatusOr<std::string> Html(const Trace& trace) {
  GNOMON_ASSIGN_OR_RETURN(const std::string svg, Svg(trace));
  return absl::StrCat("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>",
                      Escaped(trace.program().signature.name), "</title>\n<style>", kStyle,
                      "</style>\n<div id=\"source\">\n<p>Point at an expression.</p>\n",
                      Listings(trace), "</div>\n<div id=\"drawing\">\n", svg,
                      "</div>\n<pre id=\"tip\" hidden></pre>\n<script>", kScript,
                      "</script>\n</html>\n");
}

}  // namespace gnomon::debug
