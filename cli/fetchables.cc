#include "cli/fetchables.h"

#include "datasets/fetch.h"
#include "generators/digits/mnist.h"

namespace symbench::cli {

const std::vector<Fetchable>& AllFetchables() {
  using Path = std::filesystem::path;
  static const auto& fetchables = *new std::vector<Fetchable>{
      {"pix2per", "400 paintings and photographs with the axes that people saw (35 MB)",
       [](const std::string& source, const Path& folder) {
         return datasets::FetchArchive(datasets::Pix2perArchive(), source, folder);
       }},
      {"mnist", "The 10,000 test digits, for the digit generator (1.7 MB)", generators::FetchMnist},
  };
  return fetchables;
}

}  // namespace symbench::cli
