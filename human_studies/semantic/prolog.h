// SWI-Prolog from the pinned environment, running symmetry.pl in a process of its own.
//
// Rules and goals are programs: they run with the user's rights, and what they write goes to
// standard error.

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "platform/process.h"

namespace symbench::human_studies::semantic {

// A variable with its value, as Prolog writes it.
struct Binding {
  std::string name{};
  std::string value{};
};

// The goal's variables in order, other than those that start with an underscore.
using Solution = std::vector<Binding>;

// Such as "S = [person_1, person_2], Parts = [legs]", or "true" if there is no variable.
std::string ToText(const Solution& solution);

struct PrologOptions {
  std::vector<std::filesystem::path> rules{};  // The user's own, loaded after symmetry.pl.
  double time_limit_s = 10;                    // For each file of rules and each goal.
};

// Use it from one thread at a time, and not after it has run out of time.
class Prolog {
 public:
  // An error in a file of rules names the file and the line.
  static absl::StatusOr<std::unique_ptr<Prolog>> Start(const PrologOptions& options = {});
  ~Prolog();

  // Replaces the facts that were last told.
  absl::Status Tell(std::string_view facts);

  // The distinct solutions in the order found; more than 100,000 are an error.
  absl::StatusOr<std::vector<Solution>> Solve(std::string_view goal);

  // The values of the first solution, which must exist and hold only numbers.
  absl::StatusOr<std::vector<double>> Numbers(std::string_view goal);

 private:
  Prolog() = default;

  // `subject` starts the message of an error.
  absl::StatusOr<std::vector<std::string>> Ask(std::string_view request, std::string_view text,
                                               std::string_view subject, double limit_s);

  std::filesystem::path folder_;
  std::unique_ptr<platform::Process> process_;
  double time_limit_s_ = 0;
};

}  // namespace symbench::human_studies::semantic
