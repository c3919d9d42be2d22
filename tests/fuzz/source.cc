// Any text, through the parser and inference. Whatever graph comes out must be sound.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "absl/log/check.h"
#include "gnomon/check/check.h"
#include "gnomon/pipeline/pipeline.h"

namespace gnomon {
namespace {

// So that an input takes milliseconds, and limits are reached often.
constexpr Limits kLimits = {.call_depth = 200,
                            .instantiations = 200,
                            .steps = 20'000,
                            .type_size = 2000,
                            .dimension_size = 100};

void Analyse(std::string_view text) {
  const std::shared_ptr<const Source> source = Source::FromText("fuzzed.py", text);
  const absl::StatusOr<CheckReport> report =
      CheckModule(source, {.inference = {.limits = kLimits}});
  CHECK(report.ok()) << report.status();
  for (const Diagnostic& diagnostic : report->diagnostics) CHECK(!Render(diagnostic).empty());
  if (text.find("def main()") == std::string_view::npos) return;
  const Compilation compilation = Pipeline::For(nullptr)
                                      .WithLimits(kLimits)
                                      .WithVerifier()
                                      .StopAfter("optimize")
                                      .Inspect({.source = source, .entry = "main"});
  CHECK(!absl::IsInternal(compilation.status)) << compilation.status;
}

}  // namespace
}  // namespace gnomon

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  gnomon::Analyse({reinterpret_cast<const char*>(data), size});
  return 0;
}
