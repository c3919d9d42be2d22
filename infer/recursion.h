// How the analysis of a recursion comes to an end.
//
// A call that finds a call of the same outline in progress forgets the constants and sizes in which
// the two differ, so it reaches a signature that repeats. Where the outline itself keeps changing,
// the next attempt takes the lists for sequences, and if that does not help the call is refused.

#ifndef GNOMON_INFER_RECURSION_H_
#define GNOMON_INFER_RECURSION_H_

#include <string_view>

#include "gnomon/infer/request.h"

namespace gnomon::infer {

// The innermost call in progress that has this outline, or null.
const Context* FindAncestor(const Context& c, std::string_view outline);

// Replaces each leaf that differs from the ancestor's by a symbol. Equal pairs share one.
void Generalize(Context& c, const Context& ancestor, Request& call);

// For a call without an ancestor: whether it is one too many of its function, each of another
// outline. If so, plans to loosen its lists.
bool GivesUpRecursion(Context& c, Span definition, const Request& call, const Fingerprint& print);

// Makes sequences of the lists that a call can reach. One inside another goes with that.
void LoosenLists(Context& c, const Terms& terms);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_RECURSION_H_
