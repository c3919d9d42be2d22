#include <malloc.h>

#include <csignal>
#include <variant>

#include "gnomon/cli/commands.h"
#include "gnomon/cli/options.h"

int main(int argc, char** argv) {
  // Inference runs on a thread, whose heap would otherwise grow by a system call for every page.
  constexpr int kHeapGrowthBytes = 16 << 20;
  mallopt(M_TOP_PAD, kHeapGrowthBytes);
  // A write beyond the limit on the size of files then fails as one to a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  const auto parsed = gnomon::cli::ParseOptions(argc, argv);
  const auto* options = std::get_if<gnomon::cli::Options>(&parsed);
  return options != nullptr ? gnomon::cli::Execute(*options)
                            : *std::get_if<gnomon::cli::ExitStatus>(&parsed);
}
