// The Python front end: text in the grammar of Python 3.12 to an untyped graph.

#ifndef GNOMON_PARSE_PARSE_H_
#define GNOMON_PARSE_PARSE_H_

#include <cstdint>
#include <memory>
#include <variant>

#include "gnomon/core/diagnostic.h"
#include "gnomon/core/graph.h"
#include "gnomon/core/limits.h"
#include "gnomon/core/source.h"

namespace gnomon::parse {

// Returns the module, or its first syntax error. Names are resolved at once, but the body of each
// function is lowered when it is first asked for. Every function keeps the source alive.
//
// A source that declares itself Latin-1 is transcoded, and the result refers to that copy.
std::variant<graph::Module, Diagnostic> Parse(std::shared_ptr<const Source> source,
                                              const Limits& limits = {});

// Parses only bytes [begin, end), which hold whole top-level statements in UTF-8. Spans stay
// relative to the whole source.
std::variant<graph::Module, Diagnostic> Parse(std::shared_ptr<const Source> source, uint32_t begin,
                                              uint32_t end, const Limits& limits = {});

}  // namespace gnomon::parse

#endif  // GNOMON_PARSE_PARSE_H_
