// What code that Gnomon does not follow may do. Whatever it could change becomes unknown, since an
// unknown value absorbs every operation and so can cause no false error.

#ifndef GNOMON_INFER_UNKNOWN_H_
#define GNOMON_INFER_UNKNOWN_H_

#include "gnomon/infer/control.h"

namespace gnomon::infer {

// Unknown code gets hold of the term. It may change the objects that the term reaches, though not
// the shape of an array, and call its functions at any time from now on.
void Leak(Context& c, const Term& term);

// A condition whose truth is unknown may be a test of the types of its variables.
void ForgetTested(Context& c, graph::NodeId condition);
// The variable no longer has a known value, if the node is one or a part of one.
void ForgetVariable(Context& c, graph::NodeId id);

// Goes past a statement without following it. It may have assigned, changed or tested whatever it
// mentions, and may have jumped.
Outcome Skip(Context& c, graph::NodeId statement);

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_UNKNOWN_H_
