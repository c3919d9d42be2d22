#include "gnomon/infer/infer.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "absl/functional/function_ref.h"
#include "gnomon/core/status_macros.h"
#include "gnomon/infer/containers.h"
#include "gnomon/infer/deep_stack.h"
#include "gnomon/infer/entry.h"
#include "gnomon/infer/observe.h"
#include "gnomon/infer/script.h"
#include "gnomon/infer/session.h"

namespace gnomon {
namespace {

using infer::Finding;
using infer::RunWithDeepStack;
using infer::Session;

// Each attempt after the first follows a revision of the plan, or gets past an error.
constexpr int kMaxAttempts = 400;
// Whoever waits for a check would rather have part of an answer.
constexpr int64_t kShareOfStepsToRetryCheck = 4;
constexpr size_t kMaxErrors = 200;

// Adds the findings of one kind that are not there yet, and says whether there was any.
bool Gather(const infer::Findings& findings, Finding::Kind kind,
            std::vector<Diagnostic>& diagnostics) {
  const size_t count = diagnostics.size();
  infer::SpanSet places;
  for (const Diagnostic& diagnostic : diagnostics) places.Add(diagnostic.span);
  for (const Finding& finding : findings) {
    if (finding.kind == kind && places.Add(finding.diagnostic.span))
      diagnostics.push_back(finding.diagnostic);
  }
  return diagnostics.size() > count;
}

std::vector<Diagnostic> DiagnosticsOf(const Session& session, bool never_returns) {
  std::vector<Diagnostic> diagnostics = session.plan.errors();
  Gather(session.findings, Finding::Kind::kUnsupported, diagnostics);
  if (diagnostics.empty() && never_returns)
    Gather(session.findings, Finding::Kind::kHazard, diagnostics);
  SortBySource(diagnostics);
  return diagnostics;
}

// Makes attempts until one leaves the plan as it was, and concludes from that one.
absl::Status Settle(infer::World& world, absl::FunctionRef<absl::Status(Session&)> attempt,
                    absl::FunctionRef<void(Session&)> conclude) {
  GNOMON_RETURN_IF_ERROR(world.options().limits.Validate());
  infer::Plan plan;
  while (true) {
    Session session(world, plan);
    GNOMON_RETURN_IF_ERROR(attempt(session));
    const bool is_last = ++plan.attempts == kMaxAttempts ||
                         plan.steps > session.limits().steps /
                                          (world.options().checks ? kShareOfStepsToRetryCheck : 1);
    if (session.plan_revised && !is_last) continue;
    if (!is_last && infer::NeedsHashing(session.findings) && !std::exchange(plan.hashes_keys, true))
      continue;
    std::vector<Diagnostic> errors;
    if (session.plan_revised) {
      const Span start{.source = world.main().source().get()};
      session.findings = {{Finding::Kind::kUnsupported,
                           {Code::kUnsupported, start,
                            "Gnomon cannot handle this many mutable globals and aliases"}}};
      session.log = {};
    }
    Gather(session.findings, Finding::Kind::kError, errors);
    if (plan.AddErrors(errors) && plan.errors().size() < kMaxErrors && !is_last) continue;
    conclude(session);
    return absl::OkStatus();
  }
}

Inference InferenceOf(Session& session) {
  const ir::Signature& signature = session.program.signature;
  Inference inference{
      .diagnostics = DiagnosticsOf(session, signature.result.Is<abstract::Bottom>()),
      .signature = signature,
      .observations = infer::ObservationsOf(session)};
  if (!inference.diagnostics.empty() || session.has_conjured) return inference;
  for (const infer::Module& module : session.world.modules()) {
    if (!module.in_library() && module.source() != nullptr)
      session.program.sources.push_back(module.source());
  }
  inference.program = std::move(session.program);
  return inference;
}

}  // namespace

void SortBySource(std::vector<Diagnostic>& diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& diagnostic) {
    return std::tuple(diagnostic.span.source == nullptr ? "" : diagnostic.span.source->name(),
                      diagnostic.span.begin);
  });
}

absl::StatusOr<Inference> Infer(const graph::Module& module, std::string_view entry,
                                const std::vector<Argument>& arguments,
                                const InferOptions& options) {
  Inference inference;
  GNOMON_RETURN_IF_ERROR(RunWithDeepStack([&] {
    infer::World world(module, /*as_script=*/false, options);
    return Settle(
        world,
        [&](Session& session) {
          return options.host == nullptr ? BuildEntry(session, entry, arguments)
                                         : BuildHostEntry(session, entry);
        },
        [&](Session& session) { inference = InferenceOf(session); });
  }));
  return inference;
}

absl::StatusOr<Survey> InferModule(const graph::Module& module, const InferOptions& options) {
  Survey survey;
  const auto attempt = [&](Session& session) {
    survey.functions = RunScript(session);
    return absl::OkStatus();
  };
  const auto conclude = [&](Session& session) {
    survey.diagnostics = DiagnosticsOf(session, /*never_returns=*/false);
    survey.observations = infer::ObservationsOf(session);
  };
  GNOMON_RETURN_IF_ERROR(RunWithDeepStack([&] {
    infer::World world(module, /*as_script=*/true, options);
    return Settle(world, attempt, conclude);
  }));
  return survey;
}

}  // namespace gnomon
