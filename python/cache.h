#ifndef GNOMON_PYTHON_CACHE_H_
#define GNOMON_PYTHON_CACHE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "gnomon/pipeline/pipeline.h"
#include "gnomon/python/shortcut.h"
#include "gnomon/python/snapshot.h"
#include "gnomon/python/variant.h"

namespace gnomon::python {

struct CacheCounts {
  int64_t hits = 0;
  int64_t compilations = 0;
};

// The compilations that calls have needed. A key tells of the callee too, so any functions may
// share a cache. The interpreter's lock guards it, and any use of Python may let another thread in.
class Cache {
 public:
  explicit Cache(Pipeline pipeline) : pipeline_(std::move(pipeline)) {}

  // `keywords` is a dict or null.
  nb::object Call(nb::handle callee, nb::handle arguments, nb::handle keywords,
                  CacheCounts& counts);
  // Finds or makes the variant for a snapshot that has no roots, and adds its roots.
  std::shared_ptr<const Variant> VariantFor(Snapshot& snapshot, CacheCounts& counts,
                                            bool exactly = false);

  size_t size() const { return variants_.size(); }
  void Clear();
  // For the garbage collector, since a function's globals often hold its cache.
  int Traverse(visitproc visit, void* arg) const;

 private:
  nb::object CallWithSnapshot(nb::handle callee, nb::handle arguments, nb::handle keywords,
                              CacheCounts& counts);
  nb::object RunOrSpecialize(const Variant& variant, Snapshot& snapshot, CacheCounts& counts);

  Pipeline pipeline_;
  std::vector<std::shared_ptr<const Variant>> variants_;  // The oldest first.
  size_t last_hit_ = 0;
  // A shortcut is made once the same callee has taken the same variant twice in a row.
  std::pair<const void*, const void*> last_call_;
  std::shared_ptr<const Shortcut> shortcut_;
};

}  // namespace gnomon::python

#endif  // GNOMON_PYTHON_CACHE_H_
