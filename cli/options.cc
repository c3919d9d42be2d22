#include "gnomon/cli/options.h"

#include <climits>
#include <cstddef>
#include <cstdio>
#include <filesystem>

#include "CLI/CLI.hpp"
#include "absl/strings/numbers.h"

namespace gnomon::cli {
namespace {

constexpr int kMaxThreads = 4096;

constexpr char kDescription[] =
    "Gnomon checks, differentiates and runs Python that computes with NumPy, with no interpreter.";

constexpr char kOverview[] = R"(Examples:
  gnomon check model.py src/
  gnomon check model.py:loss --arg 'w=f32[D]' --arg 'x=f32[N, D]'
  gnomon run   model.py:loss --inputs data.npz --arg decay=0.1
  gnomon grad  model.py:loss --inputs data.npz --wrt w --output gradient.npz
  gnomon dump  model.py:loss --inputs data.npz --after optimize
  gnomon trace model.py:loss --inputs data.npz --wrt w
  gnomon graph model.py:loss --inputs data.npz --output graph.html
  gnomon export model.py:loss --inputs data.npz --wrt w --output gradient.mlir
  gnomon explain shape-mismatch

Exit status: 0 on success, 1 if the program is at fault, 2 if the call or a file is.)";

constexpr char kArgumentForms[] = R"(An argument is given by name:
  --arg 'x=f32[N, 4*H]'  a type: int, float, bool, complex, None, f32 (a NumPy scalar),
                         f32[N, 3], torch.f32[N], (f64[N], int), float | None
  --arg n=3              a literal: 3, 0.5, 2j, True, None, 'text', (2, 3), [1, 2], {'a': 1}
  --arg x=@x.npy         one array from a file; a .npz or .safetensors gives a structure
  --arg params.w=...     a part of a dict, a list, a tuple or a dataclass

With a type beside the data, the function is compiled for all sizes and the data must fit.)";

std::string CheckTarget(const std::string& target) {
  const size_t colon = target.rfind(':');
  if (colon != std::string::npos && colon > 0 && colon + 1 < target.size()) return "";
  return "`" + target + "` must name a file and a function, as in model.py:loss";
}

void AddArguments(CLI::App& sub, Options& options) {
  sub.add_option("--arg", options.arguments, "The type or the value of an argument")
      ->allow_extra_args(false)
      ->type_name("NAME=...");
  sub.add_option("--inputs", options.inputs,
                 "Arrays by their dotted names, in a .npz or .safetensors")
      ->type_name("IN.npz");
}

CLI::App& AddCommand(CLI::App& app, Options& options, Command command, const char* name,
                     const char* description) {
  CLI::App& sub = *app.add_subcommand(name, description);
  sub.callback([&options, command] { options.command = command; })->footer(kArgumentForms);
  const auto split = [&options](const std::string& target) {
    options.file = target.substr(0, target.rfind(':'));
    options.function = target.substr(options.file.size() + 1);
  };
  sub.usage(std::string("Usage: gnomon ") + name + " FILE:FUNC [OPTIONS]");
  sub.add_option_function<std::string>("FUNCTION", split, "FILE:FUNC, such as model.py:loss")
      ->required()
      ->check(CheckTarget)
      ->type_name("");
  AddArguments(sub, options);
  return sub;
}

void AddBackend(CLI::App& sub, Options& options) {
  sub.add_option("--backend", options.backend, "What runs the function; by default, native")
      ->type_name("NAME");
  sub.add_option("--device", options.device, "Where the torch backend computes; by default, cpu")
      ->type_name("DEVICE");
  sub.add_option("--threads", options.threads, "The most threads to use; by default, all cores")
      ->check(CLI::Range(1, kMaxThreads).description(""))
      ->type_name("N");
}

void AddOutput(CLI::App& sub, Options& options) {
  sub.add_option("--output", options.output, "Where to save the result instead of printing it")
      ->type_name("OUT.npz");
}

CLI::Option* AddWrt(CLI::App& sub, Options& options, const char* description) {
  return sub.add_option("--wrt", options.wrt, description)
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("A,B");
}

// A lone target names a function if it has a colon and is not a path.
void SettleCheck(Options& options) {
  options.command = Command::kCheck;
  std::string& first = options.paths.front();
  std::error_code error;
  if (options.paths.size() == 1 && CheckTarget(first).empty() &&
      !std::filesystem::exists(first, error)) {
    options.function = first.substr(first.rfind(':') + 1);
    first.resize(first.rfind(':'));
  } else if (!options.checked_backend.empty()) {
    throw CLI::ValidationError("--backend is for one function, as in model.py:loss");
  } else if (!options.arguments.empty() || !options.inputs.empty()) {
    throw CLI::ValidationError("arguments are for one function, as in model.py:loss");
  }
  if (options.annotate && options.format != "text")
    throw CLI::ValidationError("--annotate prints text, and takes no other --format");
}

CLI::App& AddCheck(CLI::App& app, Options& options) {
  CLI::App& check = *app.add_subcommand("check", "Infer types and shapes, and report errors");
  check.callback([&options] { SettleCheck(options); })->footer(kArgumentForms);
  check.usage(
      "Usage: gnomon check FILE|FOLDER... [OPTIONS]\n       gnomon check FILE:FUNC [OPTIONS]");
  check
      .add_option("TARGET", options.paths,
                  "Files and folders, whose top levels and annotated functions are checked; or one "
                  "FILE:FUNC")
      ->required()
      ->type_name("");
  AddArguments(check, options);
  check.add_option("--format", options.format, "text (the default), json or github")
      ->check(CLI::IsMember({"text", "json", "github"}).description(""))
      ->type_name("FORMAT");
  check.add_option("--backend", options.checked_backend, "Also report all that it cannot run")
      ->type_name("NAME");
  check.add_flag("--strict", options.strict, "Make what is unsupported an error");
  check.add_flag("--annotate", options.annotate,
                 "Print the source with the type of each assignment");
  return check;
}

void AddTreeOptions(CLI::App& sub, Options& options) {
  sub.add_option("--depth", options.depth, "How many levels of operands to show")
      ->check(CLI::Range(0, INT_MAX).description(""))
      ->type_name("N");
  sub.add_option("--filter", options.filter,
                 "Show only a variable, an operation, #ID, FILE:LINE, backward or nan")
      ->type_name("WHAT");
}

std::string CheckLabel(const std::string& label) {
  const size_t equals = label.find('=');
  return equals != std::string::npos && equals > 0 ? "" : "`" + label + "` must be NAME=TEXT";
}

std::string CheckDrawing(const std::string& path) {
  const std::filesystem::path kind = std::filesystem::path(path).extension();
  if (kind == ".dot" || kind == ".gv" || kind == ".svg" || kind == ".html") return "";
  return "`" + path + "` must end in .dot, .gv, .svg or .html";
}

void AddDebugging(CLI::App& app, Options& options) {
  CLI::App& trace =
      AddCommand(app, options, Command::kTrace, "trace",
                 "Call a function, and print its graph with statistics of each value");
  AddTreeOptions(trace, options);
  trace.add_flag("--steps", options.steps, "Log each operation as it runs instead")
      ->excludes("--depth", "--filter");

  CLI::App& graph = AddCommand(app, options, Command::kGraph, "graph",
                               "Draw the graph, with statistics if the arguments have values");
  graph.add_option("--output", options.output, "A .dot, .svg or .html file; by default, print DOT")
      ->check(CheckDrawing)
      ->type_name("FILE");

  for (CLI::App* sub : {&trace, &graph}) {
    AddWrt(*sub, options, "Add the gradient with respect to these parameters")
        ->each([&options](const std::string&) { options.with_value = true; });
    sub->add_option("--after", options.after, "As for dump; by default, optimize")
        ->type_name("STAGE");
    sub->add_option("--label", options.labels, "Text to show beside a variable or an operation")
        ->allow_extra_args(false)
        ->check(CheckLabel)
        ->type_name("NAME=TEXT");
  }
}

CLI::App& AddExport(CLI::App& app, Options& options) {
  CLI::App& sub = AddCommand(app, options, Command::kExport, "export",
                             "Write a function as a StableHLO module");
  CLI::Option* wrt = AddWrt(sub, options, "Export the gradient with respect to these parameters");
  sub.add_flag("--value", options.with_value, "Return the function's value before the gradients")
      ->needs(wrt);
  sub.add_flag("--sensitivity", options.sensitivity,
               "Take the weights of the result as the last arguments; by default they are ones")
      ->needs(wrt);
  sub.add_option("--capacity", options.capacity,
                 "The length of each list, or gradient's tape, that has no bound of its own")
      ->check(CLI::Range(1, INT_MAX).description(""))
      ->type_name("N");
  sub.add_option("--output", options.output, "Where to save the module instead of printing it")
      ->type_name("OUT.mlir");
  return sub;
}

void AddLimits(CLI::App& sub, Options& options) {
  const auto set = [&options](const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) {
      const size_t equals = setting.find('=');
      int64_t value = 0;
      if (equals == std::string::npos || !absl::SimpleAtoi(setting.substr(equals + 1), &value)) {
        throw CLI::ValidationError("--limit takes a name and an integer, as in steps=1000000");
      }
      const absl::Status status = options.limits.Set(setting.substr(0, equals), value);
      if (!status.ok()) throw CLI::ValidationError(std::string(status.message()));
    }
  };
  sub.add_option_function<std::vector<std::string>>("--limit", set,
                                                    "Change a limit that a message has named")
      ->allow_extra_args(false)
      ->type_name("NAME=N");
}

void AddCallLimits(CLI::App& sub, Options& options) {
  constexpr double kMaxSeconds = 1e9;
  sub.add_option("--timeout", options.timeout, "Stop the call after so long")
      ->check(CLI::Range(0.0, kMaxSeconds).description(""))
      ->type_name("SECONDS");
  sub.add_option("--memory", options.memory_bytes, "What the call may hold at once, such as 2GB")
      ->transform(CLI::AsSizeValue(/*kb_is_1000=*/true).description(""))
      ->type_name("BYTES");
}

void Declare(CLI::App& app, Options& options) {
  CLI::App& check = AddCheck(app, options);
  CLI::App& run = AddCommand(app, options, Command::kRun, "run", "Compile a function and call it");
  AddOutput(run, options);

  CLI::App& grad =
      AddCommand(app, options, Command::kGrad, "grad", "Compute the gradient of a function");
  AddWrt(grad, options, "The parameters to differentiate with respect to")->required();
  grad.add_option("--cotangent", options.cotangent,
                  "Weights for the floating-point results; by default, ones")
      ->type_name("CT.npz");
  AddOutput(grad, options);
  grad.add_flag("--value", options.with_value,
                "Give the function's value too, before the gradients");
  grad.add_flag("--check", options.check_gradient,
                "Compare with finite differences instead, and name the worst element")
      ->excludes("--cotangent", "--output", "--value");

  CLI::App& dump =
      AddCommand(app, options, Command::kDump, "dump", "Print the graph after a stage");
  dump.add_option("--after", options.after,
                  "parse, infer, grad-wrap, differentiate, optimize, convert-arrays, validate or "
                  "lower")
      ->required()
      ->type_name("STAGE");
  AddWrt(dump, options, "Show the gradient with respect to these parameters");
  dump.add_flag("--tree", options.tree, "Print it as trace does, with types alone");
  AddTreeOptions(dump, options);
  for (const char* name : {"--depth", "--filter"}) dump.get_option(name)->needs("--tree");
  AddDebugging(app, options);

  CLI::App& exporter = AddExport(app, options);
  app.add_subcommand("backends", "Print what each backend can run")->callback([&options] {
    options.command = Command::kBackends;
  });

  app.add_subcommand("explain",
                     "Explain a diagnostic code with a worked example, or list the codes")
      ->callback([&options] { options.command = Command::kExplain; })
      ->add_option("CODE", options.code, "Such as shape-mismatch")
      ->type_name("");

  for (CLI::App* sub : {&run, &grad, &dump}) AddBackend(*sub, options);
  for (CLI::App* sub : {&run, &grad}) {
    sub->add_flag("--find-nan", options.find_nan,
                  "Fail at the origin of any NaN or infinity in the result")
        ->excludes("--backend");
    AddCallLimits(*sub, options);
  }
  grad.get_option("--check")->excludes("--find-nan");
  for (CLI::App* sub : {&check, &run, &grad, &exporter, app.get_subcommand("trace"),
                        app.get_subcommand("graph"), &dump}) {
    AddLimits(*sub, options);
    sub->add_flag("--timings", options.timings, "Print the time of each stage to standard error");
    sub->add_flag("--verify", options.verify, "Verify the typed graph after each stage");
  }
}

}  // namespace

std::variant<Options, ExitStatus> ParseOptions(int argc, const char* const* argv) {
  Options options;
  CLI::App app(kDescription, "gnomon");
  app.usage("Usage: gnomon COMMAND TARGET [OPTIONS]");
  app.footer(kOverview)->require_subcommand(0, 1);
  app.get_formatter()->enable_footer_formatting(false);
  app.get_formatter()->enable_description_formatting(false);
  Declare(app, options);
  // CLI11 reports only by exceptions, and none leaves this function.
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return kSuccess;
  } catch (const CLI::ParseError& error) {
    std::string message = error.what();
    if (message.starts_with("gnomon: ")) message.erase(0, message.find(' ') + 1);
    std::fprintf(stderr, "gnomon: error: %s (see --help)\n", message.c_str());
    return kCallFault;
  }
  if (!app.get_subcommands().empty()) return options;
  std::fputs(app.help().c_str(), stderr);
  return kCallFault;
}

}  // namespace gnomon::cli
