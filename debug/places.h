// Places in the user's code, in the user's words.

#ifndef GNOMON_DEBUG_PLACES_H_
#define GNOMON_DEBUG_PLACES_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/source.h"
#include "gnomon/ir/site.h"

namespace gnomon::debug {

// "model.py:14", or nothing if there is no source.
std::string PlaceOf(Span span);
// The same, and then "backward" for a part of a derivative.
std::string PlaceAndPassOf(const ir::Site& site);
// The start of a span's first line.
std::string Excerpt(Span span);

// The user's function that a function of the graph is, or is the derivative of. `inside` is any
// span in it. There is none for a function of the library, or one that a stage made up.
std::optional<std::string> UsersFunction(std::string_view name, Span inside);

// Adds a line for each inlined call of a function of the user's that led to the site, innermost
// first, as far as `until`. Returns the span of the last call.
Span AddInlinedCalls(const ir::Site& site, std::vector<std::string>& lines,
                     const ir::InlinedCall* until = nullptr);
// The same for one call.
void AddCall(std::string_view callee, Span inside, Span call, std::vector<std::string>& lines);

}  // namespace gnomon::debug

#endif  // GNOMON_DEBUG_PLACES_H_
