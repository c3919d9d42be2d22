// A call of one of the user's functions, apart from all else that its caller holds.

#ifndef GNOMON_INFER_REQUEST_H_
#define GNOMON_INFER_REQUEST_H_

#include <map>
#include <utility>
#include <vector>

#include "gnomon/infer/context.h"
#include "gnomon/infer/fingerprint.h"
#include "gnomon/infer/translator.h"

namespace gnomon::infer {

// The closure and its arguments, with the globals that every function can reach.
struct Request {
  Terms terms;
  Heap heap;
  std::vector<Condition> facts;
  // The symbols that were made up to generalize it, and what they stand for.
  std::map<ValueId, Dim> disguised;

  Fingerprint Describe(const Context& c) const {
    Fingerprint print(c.function, heap, ValueId{0}, /*with_doubts=*/false);
    print.AddCells(c.session.cell_count);
    for (const Term& term : terms) print.Add(term);
    return print;
  }

  // Copies it all with new leaves.
  Terms Translate(const Context& c, Heap& to, Translator::Rules rules) const {
    Translator translator(heap, to, std::move(rules));
    for (ObjectId cell = 0; cell < c.session.cell_count; ++cell) translator.TranslateObject(cell);
    return translator.Translate(terms);
  }

  Dim Undisguised(ValueId value) const {
    return disguised.contains(value) ? disguised.at(value) : ir::SymbolFor(value);
  }
};

// Carries a size across a call. Each of its symbols must have a value.
inline Dim Substitute(const Dim& dim, const std::map<ValueId, Dim>& values) {
  return dim.Substitute([&](const Symbol& symbol) { return values.at(ir::ValueFor(symbol)); });
}

}  // namespace gnomon::infer

#endif  // GNOMON_INFER_REQUEST_H_
