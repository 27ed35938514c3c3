#include "human_studies/semantic/wordnet.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "core/status_macros.h"
#include "human_studies/semantic/semantic_file.h"
#include "platform/environment.h"
#include "platform/file.h"

namespace symbench::human_studies::semantic {
namespace {

int Integer(std::string_view digits) { return std::stoi(std::string(digits)); }

// The words of the line that starts at `offset`, before any gloss.
std::vector<std::string_view> WordsAt(std::string_view text, size_t offset) {
  const std::string_view rest = text.substr(offset);
  return absl::StrSplit(rest.substr(0, rest.find_first_of("|\n")), ' ', absl::SkipEmpty());
}

}  // namespace

const std::vector<Synset>& ImageNetSynsets() {
  static const auto& synsets = *new std::vector<Synset>([] {
    std::vector<Synset> offsets;
    for (const std::string_view name : absl::StrSplit(SemanticFile("imagenet_synsets.txt"),
                                                      absl::ByAnyChar(" \n"), absl::SkipEmpty())) {
      offsets.push_back(Integer(name.substr(1)));
    }
    return offsets;
  }());
  return synsets;
}

const std::map<int, CocoClass>& CocoClasses() {
  static const auto& classes = *new std::map<int, CocoClass>([] {
    std::map<int, CocoClass> table;
    for (const std::string_view line : absl::StrSplit(SemanticFile("coco_classes.csv"), '\n')) {
      if (line.empty() || !absl::ascii_isdigit(line[0])) continue;
      const std::vector<std::string> cells = absl::StrSplit(line, ',');
      table[Integer(cells[0])] = {cells[1], Integer(cells[2].substr(1))};
    }
    return table;
  }());
  return classes;
}

absl::StatusOr<WordNet> WordNet::Open() {
  const std::filesystem::path folder = platform::EnvironmentFile("share/wordnet");
  WordNet wordnet;
  ASSIGN_OR_RETURN(wordnet.data_, platform::ReadFile(folder / "data.noun"));
  ASSIGN_OR_RETURN(wordnet.index_, platform::ReadFile(folder / "index.noun"));
  return wordnet;
}

std::optional<Synset> WordNet::Find(std::string_view noun) const {
  const std::string spaced = absl::StrReplaceAll(absl::AsciiStrToLower(noun), {{"_", " "}});
  for (const auto& [number, known] : CocoClasses()) {
    if (known.name == spaced) return known.synset;
  }
  const size_t line =
      index_.find(absl::StrCat("\n", absl::StrReplaceAll(spaced, {{" ", "_"}}), " n "));
  if (line == std::string::npos) return std::nullopt;
  // The third word counts the senses, whose offsets end the line.
  const std::vector<std::string_view> words = WordsAt(index_, line + 1);
  return Integer(words[words.size() - Integer(words[2])]);
}

std::vector<std::string_view> WordNet::Fields(Synset synset) const {
  return WordsAt(data_, synset);
}

std::string WordNet::Name(Synset synset) const {
  return absl::StrReplaceAll(Fields(synset).at(4), {{"_", " "}});
}

WordNet::Ancestry WordNet::AncestryOf(Synset synset) const {
  Ancestry ancestry;
  int depth = 1;
  const std::vector<std::string_view> fields = Fields(synset);
  for (size_t i = 0; i + 1 < fields.size(); ++i) {
    if (fields[i] != "@" && fields[i] != "@i") continue;
    for (const auto& [above, by_parent] : AncestryOf(Integer(fields[i + 1]))) {
      const Ancestor ancestor{by_parent.steps + 1, by_parent.depth};
      Ancestor& known = ancestry.emplace(above, ancestor).first->second;
      known.steps = std::min(known.steps, ancestor.steps);
      depth = std::max(depth, ancestor.depth + 1);
    }
  }
  ancestry[synset] = {0, depth};
  return ancestry;
}

double WordNet::Similarity(const Ancestry& first, const Ancestry& second) {
  double best = 0;
  for (const auto& [synset, a] : first) {
    if (const auto b = second.find(synset); b != second.end()) {
      best = std::max(best, 2.0 * a.depth / (2 * a.depth + a.steps + b->second.steps));
    }
  }
  return best;
}

double WordNet::Similarity(Synset first, Synset second) const {
  return Similarity(AncestryOf(first), AncestryOf(second));
}

double WordNet::Similarity(std::span<const WeightedSynset> first,
                           std::span<const WeightedSynset> second) const {
  std::vector<Ancestry> others;
  for (const WeightedSynset& other : second) others.push_back(AncestryOf(other.synset));
  double sum = 0;
  for (const auto& [synset, weight] : first) {
    const Ancestry own = AncestryOf(synset);
    for (size_t i = 0; i < second.size(); ++i)
      sum += weight * second[i].weight * Similarity(own, others[i]);
  }
  return sum;
}

}  // namespace symbench::human_studies::semantic
