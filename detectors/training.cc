#include "detectors/training.h"

#include "detectors/mirror_match/training.h"
#include "detectors/networks/shipped.h"
#include "detectors/networks/training.h"

namespace symbench::detectors {

std::vector<std::string> AllRecipeNames() {
  std::vector<std::string> names = networks::RecipeNames();
  names.insert(names.begin(),
               {std::string(mirror_match::kName), std::string(mirror_match::kFastName)});
  return names;
}

absl::StatusOr<std::vector<learning::TrainingTask>> PlanAnyTraining(
    const learning::TrainingRequest& request) {
  return mirror_match::IsRecipeName(request.recipe) ? mirror_match::PlanTraining(request)
                                                    : networks::PlanTraining(request);
}

}  // namespace symbench::detectors
