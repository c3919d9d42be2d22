#include "gnomon/python/cache.h"

#include <algorithm>
#include <set>

#include "gnomon/python/interpreter.h"

namespace gnomon::python {
namespace {

// A function that needs a new constant in every call must not fill the memory with code.
constexpr size_t kMaxVariants = 256;

// Holds a snapshot against footprints, and walks the roots of each only once in a row.
class Matcher {
 public:
  explicit Matcher(Snapshot& snapshot) : snapshot_(snapshot), own_size_(snapshot.key().size()) {}

  bool Fits(const std::shared_ptr<const Footprint>& footprint) {
    if (footprint == walked_) return fits_;
    const std::span<const intptr_t> key = footprint->key;
    if (key.size() < own_size_ ||
        !std::ranges::equal(key.first(own_size_), snapshot_.key().first(own_size_))) {
      return false;
    }
    if (walked_ != nullptr) snapshot_.DropRoots();
    walked_ = footprint;
    for (const Root& root : footprint->roots) snapshot_.Add(root);
    return fits_ = std::ranges::equal(key, snapshot_.key());
  }

 private:
  Snapshot& snapshot_;
  size_t own_size_;
  std::shared_ptr<const Footprint> walked_;
  bool fits_ = false;
};

// If the variant writes to an array that shares memory with another, which it takes to be apart:
// a function that offers recipes for those as windows on one buffer. Otherwise None.
nb::object WindowsFor(const Variant& variant, const Snapshot& snapshot) {
  const auto array_at = [&](size_t position) -> nb::handle {
    const Snapshot::Node& node = snapshot.nodes()[variant.inputs[position]];
    return node.kind == Snapshot::Kind::kArray ? nb::handle(node.object) : nb::handle();
  };
  nb::object pairs;
  for (const size_t written : variant.compiled.signature().written) {
    for (size_t other = 0; other < variant.inputs.size(); ++other) {
      if (other == written || !array_at(other).is_valid()) continue;
      if (!MayOverlap(array_at(written), array_at(other))) continue;
      if (!pairs.is_valid()) pairs = nb::list();
      nb::borrow<nb::list>(pairs).append(nb::make_tuple(array_at(written), array_at(other)));
    }
  }
  return pairs.is_valid() ? FromPackage("_overlap", "windows_for")(pairs) : nb::none();
}

}  // namespace

nb::object Cache::Call(nb::handle callee, nb::handle arguments, nb::handle keywords,
                       CacheCounts& counts) {
  if (const std::shared_ptr<const Shortcut> shortcut = shortcut_) {
    Shortcut::Leaves leaves;
    if (!keywords.is_valid() && shortcut->Accepts(callee, arguments, leaves)) {
      ++counts.hits;
      return shortcut->Run(leaves);
    }
  }
  return CallWithSnapshot(callee, arguments, keywords, counts);
}

nb::object Cache::CallWithSnapshot(nb::handle callee, nb::handle arguments, nb::handle keywords,
                                   CacheCounts& counts) {
  Snapshot snapshot(callee, arguments, keywords);
  std::shared_ptr<const Variant> variant = VariantFor(snapshot, counts);
  const std::pair<const void*, const void*> call_identity(callee.ptr(), variant.get());
  if (std::exchange(last_call_, call_identity) == call_identity && variant->suits_shortcut) {
    shortcut_ = std::make_shared<const Shortcut>(variant, snapshot);
  }
  const auto run = [&]() -> nb::object {
    const nb::object window_of = WindowsFor(*variant, snapshot);
    if (window_of.is_none()) return RunOrSpecialize(*variant, snapshot, counts);

    Snapshot joined(callee, arguments, keywords, window_of);
    variant = VariantFor(joined, counts);
    if (!WindowsFor(*variant, joined).is_none()) FromPackage("_overlap", "refuse")();
    return RunOrSpecialize(*variant, joined, counts);
  };
  if (variant->of_pytorch.empty()) return run();
  nb::list of_pytorch;
  for (const int node : variant->of_pytorch) of_pytorch.append(snapshot.nodes()[node].object);
  const nb::tuple call =
      nb::make_tuple(callee, arguments, keywords.is_valid() ? nb::borrow(keywords) : nb::dict());
  return FromPackage("_torch", "record")(nb::cpp_function(run), of_pytorch, call, nb::find(this));
}

// A call that fails has changed nothing, so it can be made again.
nb::object Cache::RunOrSpecialize(const Variant& variant, Snapshot& snapshot, CacheCounts& counts) {
  if (nb::object result = Run(variant, snapshot); result.is_valid()) return result;
  snapshot.DropRoots();
  return Run(*VariantFor(snapshot, counts, /*exactly=*/true), snapshot);
}

std::shared_ptr<const Variant> Cache::VariantFor(Snapshot& snapshot, CacheCounts& counts,
                                                 bool exactly) {
  Matcher matcher(snapshot);
  std::shared_ptr<const Variant> sibling;
  for (size_t turn = 0; turn <= variants_.size(); ++turn) {
    const size_t position = turn == 0 ? last_hit_ : turn - 1;
    if (position >= variants_.size()) continue;
    std::shared_ptr<const Variant> variant = variants_[position];
    if (!matcher.Fits(variant->footprint)) continue;
    if (variant->pattern.Matches(snapshot.quantities()) &&
        (!exactly || variant->pattern.IsExact())) {
      last_hit_ = position;
      ++counts.hits;
      return variant;
    }
    sibling = std::move(variant);
  }
  if (sibling == nullptr || !matcher.Fits(sibling->footprint)) {
    sibling = nullptr;
    snapshot.DropRoots();
  }
  std::shared_ptr<const Variant> variant = Compile(pipeline_, snapshot, sibling.get(), exactly);
  ++counts.compilations;
  // Freeing these may run any Python, so they go last.
  std::shared_ptr<const Variant> evicted;
  std::shared_ptr<const Shortcut> forgotten;
  last_call_ = {};
  if (variants_.size() == kMaxVariants) {
    evicted = std::move(variants_.front());
    forgotten = std::move(shortcut_);
    variants_.erase(variants_.begin());
  }
  last_hit_ = variants_.size();
  return variants_.emplace_back(std::move(variant));
}

void Cache::Clear() {
  const auto dropped = std::exchange(variants_, {});
  const auto forgotten = std::exchange(shortcut_, nullptr);
}

int Cache::Traverse(visitproc visit, void* arg) const {
  std::set<const Footprint*> seen;
  for (const std::shared_ptr<const Variant>& variant : variants_) {
    Py_VISIT(variant->makers.ptr());
    if (!seen.insert(variant->footprint.get()).second) continue;
    Py_VISIT(variant->footprint->anchors.ptr());
    for (const Root& root : variant->footprint->roots) Py_VISIT(root.holder.ptr());
  }
  return shortcut_ == nullptr ? 0 : shortcut_->Traverse(visit, arg);
}

}  // namespace gnomon::python
